import type { Tool } from './tool.ts';
import * as tools from './tools/index.ts';

/** What an agent needs from day to day, for clients that pay for every tool in their context. */
const CORE = ['remember', 'recall', 'forget', 'history', 'list_memories', 'check_before_act'];

const byName = new Map<string, Tool>(Object.values(tools).map((tool) => [tool.name, tool]));

export const CORE_TOOLS: Tool[] = CORE.flatMap((name) => byName.get(name) ?? []);

/** Every tool of every set, the core ones first. */
export const TOOLS: Tool[] = [...new Set([...CORE_TOOLS, ...byName.values()])];

export function findTool(name: string): Tool | undefined {
  return byName.get(name);
}
