import { findTool, pinUser, type Runtime, TOOLS, type Tool, type ToolResult } from '@vayl/runtime';
import type { LocalSettings } from './settings/local.ts';

export function toolNamed(name: string): Tool {
  const tool = findTool(name);
  if (tool) return tool;
  throw new Error(`there is no tool '${name}'. The tools are: ${TOOLS.map((known) => known.name).join(', ')}.`);
}

export async function callLocally(
  runtime: Runtime,
  name: string,
  args: unknown,
  access: Partial<LocalSettings> = {},
): Promise<ToolResult> {
  const caller = await runtime.localCaller(access);
  return runtime.call(toolNamed(name), args, access.pinned ? pinUser(caller, caller.defaultUser) : caller);
}
