import type { Handler } from 'hono';
import type { Env } from '../env.ts';

/** Answers the methods that a path does not serve. Mount it with `all`, after the path's own handler. */
export function only(method: 'GET' | 'POST'): Handler<Env> {
  const allow = method === 'GET' ? 'GET, HEAD' : method;
  return (c) => c.json({ error: `method not allowed: use ${method}` }, 405, { allow });
}
