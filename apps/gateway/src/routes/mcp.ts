import { CORE_TOOLS, type Runtime, TOOLS, type Tool } from '@vayl/runtime';
import { mcpServerFactory } from '@vayl/runtime/mcp';
import { type Handler, Hono } from 'hono';
import type { Env } from '../env.ts';
import { serveMcp } from '../mcp/serve.ts';
import { only } from './only.ts';

export function mcpRoutes(runtime: Runtime, version: string): Hono<Env> {
  const endpoint = (serves: (tool: Tool) => boolean): Handler<Env> => {
    const all = mcpServerFactory(TOOLS.filter(serves), version);
    const core = mcpServerFactory(CORE_TOOLS.filter(serves), version);
    return (c) => {
      const subset = c.req.query('tools');
      if (subset === undefined) return serveMcp(c, runtime, all);
      if (subset === 'core') return serveMcp(c, runtime, core);
      return c.json({ error: 'unknown tool subset: use ?tools=core, or leave it out for every tool' }, 400);
    };
  };
  const memory = (tool: Tool) => tool.set === 'memory';
  const readOnly = (tool: Tool) => memory(tool) && tool.effect === 'read';

  return new Hono<Env>()
    .post('/mcp', endpoint(memory))
    .all(only('POST'))
    .post('/mcp/readonly', endpoint(readOnly))
    .all(only('POST'));
}
