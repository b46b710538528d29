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

/** The OAuth scope that confers a grant: vayl:assistant.read for assistant:read. */
export const oauthScope = (grant: string): string => `vayl:${grant.replace(':', '.')}`;

export function grantsNeeded(tool: { set: string; effect: string } | undefined): readonly string[] {
  if (tool?.set !== 'workspace') return [];
  return tool.effect === 'read' ? ['assistant:read'] : GRANTS;
}
