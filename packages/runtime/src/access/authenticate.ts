import { type Database, DEFAULT_TENANT, findByApiKey, findOrCreateTenant, LOCAL_PRINCIPAL, type Role } from '@vayl/db';
import { type Caller, DEFAULT_USER } from './caller.ts';

/** Whether an API key with this role, in this tenant, is the operator's. */
export function makesOperator(role: Role, tenant: string): boolean {
  return role === 'admin' && tenant === DEFAULT_TENANT;
}

export async function callerOfKey(db: Database, key: string): Promise<Caller | null> {
  const found = await findByApiKey(db, key);
  if (!found) return null;
  const { id, name, role, scopes, grants, monthlyBudget } = found.principal;
  const operator = makesOperator(role, found.tenant.name);
  return {
    id,
    name,
    role,
    scopes,
    grants,
    monthlyBudget,
    tenant: found.tenant,
    credential: 'key',
    operator,
    defaultUser: DEFAULT_USER,
    pinned: false,
  };
}

export interface LocalAccess {
  /** Nobody can present a key locally, so every call is denied. */
  authRequired?: boolean;
  defaultUser?: string | undefined;
}

/** Whoever can start a process on the store is its admin. */
export async function localCaller(
  db: Database,
  { authRequired = false, defaultUser = DEFAULT_USER }: LocalAccess = {},
): Promise<Caller> {
  const tenant = await findOrCreateTenant(db, DEFAULT_TENANT);
  const everyone = { tenant, scopes: null, grants: [], monthlyBudget: null, defaultUser, pinned: false };
  return authRequired
    ? { ...everyone, id: 'anonymous', name: 'anonymous', role: null, credential: 'none', operator: false }
    : { ...everyone, id: LOCAL_PRINCIPAL, name: 'local', role: 'admin', credential: 'local', operator: true };
}
