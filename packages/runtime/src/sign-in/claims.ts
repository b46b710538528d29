import type { Profile, Role } from '@vayl/db';
import type { JWTPayload } from 'jose';
import { GRANTS, oauthScope, ROLES } from '../access/roles.ts';
import { LIMITS } from '../arguments/fields.ts';
import { commaSeparated } from '../arguments/tolerate.ts';
import { TokenRefused } from './errors.ts';
import type { SignInSettings } from './settings.ts';

export interface Identity extends Pick<Profile, 'name' | 'role' | 'scopes' | 'grants'> {
  subject: string;
  /** Undefined when no claim is configured for it. */
  tenant: string | undefined;
}

/** What a verified token says of its holder. */
export function identityOf(claims: JWTPayload, settings: SignInSettings): Identity {
  const subject = single(claims, 'sub');
  const role = roleOf(claims, settings);
  const users = settings.scopeClaim === undefined ? null : usersOf(claims, settings.scopeClaim);
  // Entra and Okta call it scp, and Okta makes it a list.
  const oauthScopes = strings([claims.scope, claims.scp].flat()).flatMap((scopes) => scopes.split(' '));
  const [name = subject] = strings([claims.preferred_username, claims.email, claims.name]);
  return {
    subject,
    name: name.slice(0, LIMITS.name),
    role,
    scopes: role === 'admin' ? null : users,
    grants: GRANTS.filter((grant) => oauthScopes.includes(oauthScope(grant))),
    tenant: settings.tenantClaim === undefined ? undefined : single(claims, settings.tenantClaim),
  };
}

/** Each role can do all that the later ones can, so the first that fits is the sum of them. */
function roleOf(claims: JWTPayload, { roleClaim, roleMap, defaultRole }: SignInSettings): Role {
  const held = strings(claim(claims, roleClaim)).map((group) => roleMap.get(group));
  const role = ROLES.find((known) => held.includes(known)) ?? defaultRole;
  if (!role) throw new TokenRefused(`nothing in the token's ${roleClaim} claim is mapped to a role`);
  return role;
}

function usersOf(claims: JWTPayload, name: string): string[] {
  const value = claim(claims, name);
  const users = typeof value === 'string' ? commaSeparated(value) : strings(value);
  if (users.length === 0) throw new TokenRefused(`the token's ${name} claim must name at least one user`);
  return users;
}

function single(claims: JWTPayload, name: string): string {
  const [value, ...others] = strings(claim(claims, name));
  if (value === undefined || others.length > 0)
    throw new TokenRefused(`the token's ${name} claim must hold one text value`);
  return value;
}

/** A name is first taken whole, as Auth0's are URLs, and then as a path, such as Keycloak's realm_access.roles. */
function claim(claims: JWTPayload, name: string): unknown {
  return (
    claims[name] ??
    name.split('.').reduce<unknown>((parent, step) => (parent as JWTPayload | undefined)?.[step], claims)
  );
}

function strings(value: unknown): string[] {
  return [value].flat().filter((item): item is string => typeof item === 'string' && item !== '');
}
