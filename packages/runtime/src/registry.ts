import type { z } from 'zod';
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

type Registered = (typeof tools)[keyof typeof tools];

/** Each tool's arguments as they are sent, and its data. The SDK's types are these. */
export type ToolTypes = {
  [T in Registered as T['name']]: { args: z.input<T['input']>; data: Awaited<ReturnType<T['run']>> };
};
