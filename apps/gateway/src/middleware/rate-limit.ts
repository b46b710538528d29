import type { IncomingMessage } from 'node:http';
import type { Runtime } from '@vayl/runtime';
import type { MiddlewareHandler } from 'hono';
import type { Env } from '../env.ts';

export function rateLimit({ windows }: Runtime, limit: number, trustedProxyHops: number): MiddlewareHandler<Env> {
  return async (c, next) => {
    const full = await windows.admit([{ key: `address:${clientAddress(c.env.incoming, trustedProxyHops)}`, limit }]);
    return full ? c.json({ error: 'rate limit exceeded' }, 429, { 'retry-after': String(full.retryAfter) }) : next();
  };
}

/** Each proxy appends the address it heard from, so entries further left than the trusted ones are the client's own words. */
function clientAddress({ headers, socket }: IncomingMessage, trustedProxyHops: number): string {
  const forwarded = trustedProxyHops > 0 ? String(headers['x-forwarded-for'] ?? '').split(',') : [];
  return forwarded.at(-trustedProxyHops)?.trim() || socket.remoteAddress || 'unknown';
}
