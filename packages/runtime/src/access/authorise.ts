import { denied, type Refusal } from '../refusal.ts';
import type { Tool } from '../tool.ts';
import { type Caller, can, mayTouch } from './caller.ts';

/** Checked before the arguments are looked at, so that a caller learns nothing of a tool that it may not use. */
export function authoriseTool(caller: Caller, tool: Tool): void {
  if (caller.role === null) {
    throw denied('authentication required. Provide a valid API key (Authorization: Bearer vayl_sk_…).');
  }
  if (!can(caller, tool.capability)) {
    throw denied(
      `'${tool.name}' requires the '${tool.capability}' capability; your role(s) ['${caller.role}'] do not grant it.`,
    );
  }
  // Administration that names no user reaches them all.
  if (tool.capability === 'admin' && caller.scopes !== null && !('user_id' in tool.input.shape))
    throw outOfScope(tool.name);
}

export function authoriseUsers(caller: Caller, tool: Tool, args: { user_id?: string; also_user_ids?: string[] }): void {
  const named = [args.user_id ?? [], args.also_user_ids ?? []].flat();
  if (!named.every((userId) => mayTouch(caller, userId))) throw outOfScope(tool.name);
}

/** It does not echo the user that was asked for. */
export function outOfScope(tool: string): Refusal {
  return denied(`'${tool}' targets a memory space outside your assigned scope.`);
}
