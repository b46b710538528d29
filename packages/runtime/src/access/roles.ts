import type { Role } from '@vayl/db';

export type Capability = 'read' | 'write' | 'delete' | 'verify' | 'approve' | 'admin';

export const CAPABILITIES: Record<Role, readonly Capability[]> = {
  admin: ['read', 'write', 'delete', 'verify', 'approve', 'admin'],
  member: ['read', 'write', 'delete', 'verify', 'approve'],
  agent: ['read', 'write', 'verify'],
  viewer: ['read', 'verify'],
  auditor: ['verify'],
};

export const ROLES = Object.keys(CAPABILITIES) as [Role, ...Role[]];

/** What opens the workspace tools. Admins hold both. */
export const GRANTS = ['assistant:read', 'assistant:write'] as const;
