import type { Profile, Role, Tenant } from '@vayl/db';
import { CAPABILITIES, type Capability } from './roles.ts';

export const DEFAULT_USER = 'default';
/** Who is calling, as of this request. */
export interface Caller extends Pick<Profile, 'name' | 'scopes' | 'grants' | 'monthlyBudget'> {
  /** The principal's id. */
  id: string;
  tenant: Tenant;
  /** Null when nobody is signed in. */
  role: Role | null;
  credential: 'key' | 'token' | 'local' | 'none';
  /** May act on other tenants and see deployment-wide figures. */
  operator: boolean;
  /** Whose memory a call means when it names no user. */
  defaultUser: string;
  /** Whether the request is held to `defaultUser`. */
  pinned: boolean;
  /** Which workspace MCP endpoint the request came to, if any. */
  endpoint?: 'full' | 'readonly';
}

export function can(caller: Caller, capability: Capability): boolean {
  return caller.role !== null && CAPABILITIES[caller.role].includes(capability);
}

export function mayTouch(caller: Caller, userId: string): boolean {
  return caller.scopes === null || caller.scopes.includes(userId);
}

/** Holds a request to one user. It only ever narrows what the credential allows. */
export function pinUser(caller: Caller, userId: string): Caller {
  const scopes = mayTouch(caller, userId) ? [userId] : [];
  return { ...caller, scopes, defaultUser: userId, pinned: true, operator: false };
}
