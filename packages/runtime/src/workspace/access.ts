import type { Caller } from '../access/caller.ts';
import { GRANTS } from '../access/roles.ts';
import type { Tool } from '../tool.ts';
import { writeActions } from './settings.ts';

export function grantsOf({ role, grants }: Caller): string[] {
  return role === 'admin' ? [...GRANTS] : grants;
}

export const WRITES_OFF =
  'write actions are off for this workspace. An admin turns them on with configure_workspace {"write_actions": true}.';

/** What stands between a caller and a workspace tool, beyond its role. Null when nothing does. */
export function workspaceObstacle(caller: Caller, tool: Tool): string | null {
  const writes = tool.effect !== 'read';
  const grant = writes ? 'assistant:write' : 'assistant:read';
  if (!grantsOf(caller).includes(grant)) {
    return `'${tool.name}' requires the '${grant}' grant. An admin issues such a key with create_principal {"name": "lead", "grants": "assistant:read,assistant:write"}.`;
  }
  if (!writes) return null;
  if (caller.endpoint === 'readonly') return 'this endpoint is read-only. Connect to /api/mcp for the write tools.';
  if (!writeActions.get(caller.tenant)) return WRITES_OFF;
  if (caller.scopes !== null && !('user_id' in tool.input.shape)) {
    return `'${tool.name}' affects every customer, so it needs a credential without scopes.`;
  }
  return null;
}
