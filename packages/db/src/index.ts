export * from './api-keys.ts';
export * from './audit/index.ts';
export * from './budgets.ts';
export * from './connection/examine.ts';
export * from './connection/fair-slots.ts';
export * from './connection/schema-state.ts';
export { type Transaction, withCommit } from './connection/transaction.ts';
export * from './database.ts';
export * from './delete-tenant.ts';
export * from './embedded/index.ts';
export { embeddedExists } from './embedded/location.ts';
export * from './erasure/index.ts';
export * from './errors.ts';
export * from './facts/around.ts';
export * from './facts/backlog.ts';
export * from './facts/current.ts';
export * from './facts/due.ts';
export * from './facts/list.ts';
export * from './facts/load.ts';
export * from './facts/save.ts';
export * from './facts/touched.ts';
export * from './ids.ts';
export * from './keys/key-file.ts';
export * from './keys/master-key.ts';
export * from './keys/rotate.ts';
export * from './messages.ts';
export * from './people.ts';
export * from './principals.ts';
export {
  countPrincipals,
  countSeats,
  createPrincipal,
  erasePrincipal,
  findTenantOfPrincipal,
  listPrincipals,
  lockPrincipal,
  type Principal,
  type Profile,
  type Role,
  revokePrincipal,
  setPrincipalExpiry,
  summariseTenants,
} from './principals.ts';
export * from './recent-spaces.ts';
export * from './search/candidates.ts';
export * from './search/critical.ts';
export * from './search/keywords.ts';
export * from './search/links.ts';
export * from './search/names.ts';
export * from './search/nearest.ts';
export type { Reach } from './search/reach.ts';
export * from './search/slot-mates.ts';
export * from './spaces.ts';
export * from './tenants.ts';
export * from './transfer/index.ts';
export * from './usage.ts';
export * from './vectors.ts';
export * from './webhooks/deliveries.ts';
export * from './workspace/index.ts';
