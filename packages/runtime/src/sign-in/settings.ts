import type { Role } from '@vayl/db';

/** Which tokens are trusted, and what their claims mean. */
export interface SignInSettings {
  issuer: string;
  /** A token must be for one of these. */
  audiences: string[];
  /** Discovered from the issuer when absent. */
  jwksUrl: string | undefined;
  /** The OAuth scopes that clients are told to ask for, in place of our own. */
  requestScopes: string[] | undefined;
  roleClaim: string;
  roleMap: ReadonlyMap<string, Role>;
  defaultRole: Role | undefined;
  scopeClaim: string | undefined;
  tenantClaim: string | undefined;
}
