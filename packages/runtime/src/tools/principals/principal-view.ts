import type { KeyRecord, Principal, Profile, Tenant } from '@vayl/db';
import { type Instant, iso } from '@vayl/memory';

export interface PrincipalView extends Omit<Profile, 'monthlyBudget'> {
  id: string;
  tenant: string;
  status: 'active' | 'revoked' | 'expired';
  monthly_budget: number | null;
  created_at: string;
  expires_at: string | null;
  /** Of its current key, to the minute. */
  last_used_at: string | null;
  /** Keys that a rotation has replaced, and that still work. */
  old_keys: { expires_at: string | null; last_used_at: string | null }[];
}

export function statusOf({ revokedAt, expiresAt }: Principal, now: Instant): PrincipalView['status'] {
  if (revokedAt !== null) return 'revoked';
  return expiresAt !== null && expiresAt <= now ? 'expired' : 'active';
}

export function principalView(tenant: Tenant, principal: Principal, keys: KeyRecord[] = []): PrincipalView {
  const { id, name, role, kind, scopes, grants, expiresAt } = principal;
  const status = statusOf(principal, tenant.now);
  const own = keys.filter((key) => key.principal === id);
  return {
    id,
    name,
    role,
    kind,
    tenant: tenant.name,
    scopes,
    grants,
    status,
    monthly_budget: principal.monthlyBudget,
    created_at: iso(principal.createdAt),
    expires_at: iso(expiresAt),
    last_used_at: iso(own.find((key) => key.expiresAt === null)?.lastUsedAt ?? null),
    old_keys: own
      .filter((key) => key.expiresAt !== null && status === 'active')
      .map((key) => ({ expires_at: iso(key.expiresAt), last_used_at: iso(key.lastUsedAt) })),
  };
}
