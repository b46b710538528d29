export { setTenantLimits } from './set-tenant-limits.ts';
