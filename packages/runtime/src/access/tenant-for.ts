import { findTenant, type Tenant } from '@vayl/db';
import type { Call } from '../pipeline/call.ts';
import { denied, invalid, type Refusal } from '../refusal.ts';

export const noSuchTenant = (): Refusal => invalid('No tenant has that name. list_tenants shows the names.');

/** The caller's own tenant, or the one that the operator names. */
export async function tenantFor(call: Call, name: string | undefined): Promise<Tenant> {
  if (name === undefined || name === call.tenant.name) return call.tenant;
  if (!call.caller.operator) throw denied('only the operator may name another tenant.');
  const tenant = await findTenant(call.services.db, name);
  if (!tenant) throw noSuchTenant();
  return tenant;
}
