import { admitPerson, type Database, DEFAULT_TENANT, findOrCreateTenant, findTenant, type Tenant } from '@vayl/db';
import { type Caller, DEFAULT_USER } from '../access/caller.ts';
import { tenantName } from '../arguments/fields.ts';
import { identityOf } from './claims.ts';
import { TokenRefused } from './errors.ts';
import type { SignInSettings } from './settings.ts';
import { tokenVerifier } from './verify.ts';

export interface SignIn extends Pick<SignInSettings, 'issuer' | 'requestScopes'> {
  /** Rejects with `TokenRefused` or `ProviderUnavailable`. */
  callerOf(db: Database, token: string): Promise<Caller>;
}

const TENANT_NAME = tenantName();

export function createSignIn(settings: SignInSettings): SignIn {
  const { issuer, requestScopes } = settings;
  const verify = tokenVerifier(settings);
  return {
    issuer,
    requestScopes,
    async callerOf(db, token) {
      const { subject, name, role, scopes, grants, ...identity } = identityOf(await verify(token), settings);
      const tenant = await tenantNamed(db, identity.tenant);
      // Grants belong to one token rather than to the person, so they are not kept.
      const profile = { name, role, kind: 'human', scopes, grants: [], monthlyBudget: null };
      const id = await admitPerson(db, tenant, { issuer, subject }, profile);
      if (!id) throw new TokenRefused('an administrator has revoked your access');
      const defaultUser = (scopes?.length === 1 && scopes[0]) || DEFAULT_USER;
      return { ...profile, id, grants, tenant, credential: 'token', operator: false, defaultUser, pinned: false };
    },
  };
}

async function tenantNamed(db: Database, name = DEFAULT_TENANT): Promise<Tenant> {
  // Every deployment has this one. Its row is just made on first use.
  if (name === DEFAULT_TENANT) return findOrCreateTenant(db, name);
  const tenant = TENANT_NAME.safeParse(name).success && (await findTenant(db, name));
  if (!tenant) throw new TokenRefused('the tenant that the token names does not exist');
  return tenant;
}
