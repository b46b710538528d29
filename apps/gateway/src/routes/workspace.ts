import { obstacleTo, type Runtime, requiresApproval, TOOLS, type Tool, WORKSPACE_PROMPTS } from '@vayl/runtime';
import { mcpServerFactory } from '@vayl/runtime/mcp';
import { type Handler, Hono } from 'hono';
import type { Env } from '../env.ts';
import { serveMcp } from '../mcp/serve.ts';
import { only } from './only.ts';

export function workspaceRoutes(runtime: Runtime, version: string): Hono<Env> {
  const workspace = TOOLS.filter((tool) => tool.set === 'workspace');
  const reads = (tool: Tool): boolean => tool.effect === 'read';

  const serve = (endpoint: 'full' | 'readonly', tools: Tool[]): Handler<Env> => {
    const factory = mcpServerFactory(tools, version, WORKSPACE_PROMPTS);
    return (c) => {
      const caller = { ...c.get('caller'), endpoint };
      c.set('caller', caller);
      // A write tool that this caller cannot use is absent rather than refused.
      const view = {
        offers: (tool: Tool) => reads(tool) || obstacleTo(caller, tool) === null,
        requiresApproval: (tool: Tool) => requiresApproval(caller.tenant, tool.name),
      };
      return serveMcp(c, runtime, (toolCaller) => factory(toolCaller, view));
    };
  };

  return new Hono<Env>()
    .post('/api/mcp', serve('full', workspace))
    .all(only('POST'))
    .post('/api/mcp/readonly', serve('readonly', workspace.filter(reads)))
    .all(only('POST'));
}
