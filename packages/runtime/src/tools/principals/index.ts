export { createPrincipal } from './create-principal.ts';
export { listPrincipals } from './list-principals.ts';
export { revokePrincipal } from './revoke-principal.ts';
