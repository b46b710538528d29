import type { SignInSettings } from '@vayl/runtime';
import { ROLES } from '@vayl/runtime/roles';
import { z } from 'zod';
import { choice, type Environment, list, readVariables, text, url } from './variable.ts';

const roleMap = () =>
  z.string().transform((json, context) => {
    try {
      return new Map(Object.entries(z.record(z.string(), z.enum(ROLES)).parse(JSON.parse(json))));
    } catch {
      const message = `must be a JSON object from claim values to roles (${ROLES.join(', ')}), as in {"vayl-admins": "admin"}`;
      context.addIssue({ code: 'custom', message });
      return z.NEVER;
    }
  });

export const SIGN_IN_VARIABLES = {
  VAYL_OIDC_ISSUER: url().describe('Turns sign-in on. Exactly as in the `iss` claim, trailing slash included'),
  VAYL_OIDC_AUDIENCE: list().describe('Required with the issuer. A list; `aud` must hold one of them'),
  VAYL_OIDC_JWKS_URL: url().describe("The provider's keys, if it has no discovery or is reached by another address"),
  VAYL_OIDC_REQUEST_SCOPES: z
    .string()
    .regex(/^[ !#-[\]-~]+$/, 'must be OAuth scopes, separated by spaces')
    .optional()
    .describe("Space-separated OAuth scopes for clients to ask for. Unset, the workspace's two"),
  VAYL_OIDC_ROLE_CLAIM: text().default('groups').describe('The claim that decides the role: a text or a list'),
  VAYL_OIDC_ROLE_MAP: roleMap().optional().describe("JSON from that claim's values to roles. The highest match wins"),
  VAYL_OIDC_DEFAULT_ROLE: choice([...ROLES, 'none'])
    .default('none')
    .describe('The role when nothing matches; `none` refuses'),
  VAYL_OIDC_SCOPE_CLAIM: text().describe(
    'The claim that lists the `user_id`s that a person may touch. Unset, all of them',
  ),
  VAYL_OIDC_TENANT_CLAIM: text().describe('The claim that names an existing tenant. Unset, everyone is in `default`'),
};

/** Null while sign-in is off. */
export function signInSettings(env: Environment): SignInSettings | null {
  const given = readVariables(env, SIGN_IN_VARIABLES);
  const { VAYL_OIDC_ISSUER: issuer, VAYL_OIDC_AUDIENCE: audiences, VAYL_OIDC_JWKS_URL: jwksUrl } = given;
  if (!issuer && !jwksUrl && audiences.length === 0) return null;
  if (!issuer) throw new Error("VAYL_OIDC_ISSUER must be set for sign-in: the URL in your provider's iss claim.");
  if (audiences.length === 0) {
    throw new Error('VAYL_OIDC_AUDIENCE must be set for sign-in, or a token for any other application would pass.');
  }
  return {
    issuer,
    audiences,
    jwksUrl,
    requestScopes: given.VAYL_OIDC_REQUEST_SCOPES?.split(/ +/),
    roleClaim: given.VAYL_OIDC_ROLE_CLAIM,
    roleMap: given.VAYL_OIDC_ROLE_MAP ?? new Map(),
    defaultRole: given.VAYL_OIDC_DEFAULT_ROLE === 'none' ? undefined : given.VAYL_OIDC_DEFAULT_ROLE,
    scopeClaim: given.VAYL_OIDC_SCOPE_CLAIM,
    tenantClaim: given.VAYL_OIDC_TENANT_CLAIM,
  };
}
