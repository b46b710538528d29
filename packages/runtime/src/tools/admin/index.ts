export { deleteTenant } from './delete-tenant.ts';
export { getAccess } from './get-access.ts';
export { getTenantSettings } from './get-tenant-settings.ts';
export { listSpaces } from './list-spaces.ts';
export { listTenants } from './list-tenants.ts';
export { reinstatePerson } from './reinstate-person.ts';
export { rotateApiKey } from './rotate-api-key.ts';
