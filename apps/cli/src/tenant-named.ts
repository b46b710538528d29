import { type Database, DEFAULT_TENANT, findOrCreateTenant, findTenant, type Tenant } from '@vayl/db';

/** A mistyped name must not make a tenant. */
export async function tenantNamed(db: Database, name = DEFAULT_TENANT): Promise<Tenant> {
  const tenant = await (name === DEFAULT_TENANT ? findOrCreateTenant : findTenant)(db, name);
  if (!tenant) throw new Error(`there is no tenant '${name}'. \`vayl call list_tenants\` shows them.`);
  return tenant;
}
