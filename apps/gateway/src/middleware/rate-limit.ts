import type { IncomingMessage } from 'node:http';
import type { MiddlewareHandler } from 'hono';
import { RateLimiterMemory, RateLimiterRes } from 'rate-limiter-flexible';
import type { Env } from '../env.ts';

export function rateLimit(perMinute: number, trustedProxyHops: number): MiddlewareHandler<Env> {
  const limiter = new RateLimiterMemory({ points: perMinute, duration: 60 });
  return async (c, next) => {
    try {
      await limiter.consume(clientAddress(c.env.incoming, trustedProxyHops));
    } catch (refusal) {
      if (!(refusal instanceof RateLimiterRes)) throw refusal;
      const seconds = Math.max(1, Math.ceil(refusal.msBeforeNext / 1000));
      return c.json({ error: 'rate limit exceeded' }, 429, { 'retry-after': String(seconds) });
    }
    return next();
  };
}

/** Each proxy appends the address it heard from, so entries further left than the trusted ones are the client's own words. */
function clientAddress({ headers, socket }: IncomingMessage, trustedProxyHops: number): string {
  const forwarded = trustedProxyHops > 0 ? String(headers['x-forwarded-for'] ?? '').split(',') : [];
  return forwarded.at(-trustedProxyHops)?.trim() || socket.remoteAddress || 'unknown';
}
