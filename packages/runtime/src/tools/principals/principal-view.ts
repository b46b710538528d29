import type { Principal, Profile, Tenant } from '@vayl/db';
import { iso } from '../../replies/lines.ts';

export interface PrincipalView extends Omit<Profile, 'monthlyBudget'> {
  id: string;
  tenant: string;
  status: 'active' | 'revoked' | 'expired';
  monthly_budget: number | null;
  created_at: string;
  expires_at: string | null;
}

export function principalView(tenant: Tenant, principal: Principal): PrincipalView {
  const { id, name, role, kind, scopes, grants, expiresAt } = principal;
  const expired = expiresAt !== null && expiresAt <= tenant.now;
  return {
    id,
    name,
    role,
    kind,
    tenant: tenant.name,
    scopes,
    grants,
    status: principal.revokedAt !== null ? 'revoked' : expired ? 'expired' : 'active',
    monthly_budget: principal.monthlyBudget,
    created_at: iso(principal.createdAt),
    expires_at: iso(expiresAt),
  };
}
