import { type Runtime, type ToolResult, toFailure } from '@vayl/runtime';
import type { Context, ErrorHandler } from 'hono';
import type { Env } from './env.ts';

export function logFault(log: Runtime['log'], c: Context<Env>, error: unknown): ToolResult {
  return toFailure(error, log, { tool: 'gateway', requestId: c.get('requestId') });
}

/** The reason goes to the log alone: the caller may not even have been identified. */
export function answerFault(log: Runtime['log']): ErrorHandler<Env> {
  return (error, c) => {
    const { unavailable, retryAfter, text } = logFault(log, c, error);
    if (retryAfter) return c.json({ error: text }, 429, { 'retry-after': String(retryAfter) });
    return unavailable
      ? c.json({ error: 'the database is unavailable: retry shortly' }, 503, { 'retry-after': '5' })
      : c.json({ error: `internal error: see the server log for request ${c.get('requestId')}` }, 500);
  };
}
