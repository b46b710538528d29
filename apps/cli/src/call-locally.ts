import { findTool, type LocalAccess, type Runtime, TOOLS, type Tool, type ToolResult } from '@vayl/runtime';

export function toolNamed(name: string): Tool {
  const tool = findTool(name);
  if (tool) return tool;
  throw new Error(`there is no tool '${name}'. The tools are: ${TOOLS.map((known) => known.name).join(', ')}.`);
}

export async function callLocally(
  runtime: Runtime,
  name: string,
  args: unknown,
  access?: LocalAccess,
): Promise<ToolResult> {
  return runtime.call(toolNamed(name), args, await runtime.localCaller(access));
}
