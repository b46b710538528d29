import { denied, type Refusal } from '../refusal.ts';
import type { Tool } from '../tool.ts';
import { workspaceObstacle } from '../workspace/access.ts';
import { pauseNotice } from '../workspace/pause.ts';
import { type Caller, can, mayTouch } from './caller.ts';

const outsideScope = (tool: string): string => `'${tool}' targets a memory space outside your assigned scope.`;

/** Why this caller may not use a tool, whatever the arguments. Null when it may. */
export function obstacleTo(caller: Caller, tool: Tool): string | null {
  if (caller.role === null)
    return 'authentication required. Provide a valid API key (Authorization: Bearer vayl_sk_…).';
  if (!can(caller, tool.capability)) {
    return `'${tool.name}' requires the '${tool.capability}' capability; your role(s) ['${caller.role}'] do not grant it.`;
  }
  // Administration that names no user reaches them all.
  if (tool.capability === 'admin' && caller.scopes !== null && !('user_id' in tool.input.shape)) {
    return outsideScope(tool.name);
  }
  const paused = tool.effect === 'read' ? null : pauseNotice(caller);
  return paused ?? (tool.set === 'workspace' ? workspaceObstacle(caller, tool) : null);
}

/** Checked before the arguments are looked at, so that a caller learns nothing of a tool that it may not use. */
export function authoriseTool(caller: Caller, tool: Tool): void {
  const obstacle = obstacleTo(caller, tool);
  if (obstacle !== null) throw denied(obstacle);
}

export function authoriseUsers(caller: Caller, tool: Tool, args: { user_id?: string; also_user_ids?: string[] }): void {
  const named = [args.user_id ?? [], args.also_user_ids ?? []].flat();
  if (!named.every((userId) => mayTouch(caller, userId))) throw outOfScope(tool.name);
}

/** It does not echo the user that was asked for. */
export function outOfScope(tool: string): Refusal {
  return denied(outsideScope(tool));
}
