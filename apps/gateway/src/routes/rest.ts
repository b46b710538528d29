import { findTool, type Runtime, TOOLS, type ToolResult } from '@vayl/runtime';
import { Hono } from 'hono';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import type { Env } from '../env.ts';
import { isJsonObject, parseJson } from '../json.ts';
import { only } from './only.ts';

const STATUS: Record<ToolResult['outcome'], ContentfulStatusCode> = {
  ok: 200,
  denied: 403,
  invalid: 422,
  limited: 429,
  failed: 500,
};

export function restRoutes(runtime: Runtime): Hono<Env> {
  const tools = TOOLS.map(({ name, title, description, set, effect, capability, schema }) => {
    return { name, title, description, set, effect, capability, inputSchema: schema };
  });

  return new Hono<Env>()
    .get('/v1/tools', (c) => c.json({ tools }))
    .all(only('GET'))
    .post('/v1/tools/:name', async (c) => {
      const tool = findTool(c.req.param('name'));
      if (!tool) return c.json({ error: 'unknown tool: GET /v1/tools lists them' }, 404);
      const args = parseJson(c.get('body'));
      if (!isJsonObject(args)) {
        return c.json({ error: "the body must be a JSON object of the tool's arguments, or {} for none" }, 400);
      }
      const result = await runtime.call(tool, args, c.get('caller'), c.get('requestId'));
      if (result.retryAfter !== undefined) c.env.outgoing.setHeader('retry-after', result.retryAfter);
      return c.json(
        { result: result.text, data: result.data ?? null },
        result.unavailable ? 503 : STATUS[result.outcome],
      );
    })
    .all(only('POST'));
}
