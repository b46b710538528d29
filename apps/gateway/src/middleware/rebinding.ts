import type { Context, MiddlewareHandler } from 'hono';
import type { HeaderRule } from '../allow-list.ts';
import type { Env } from '../env.ts';

export const foreignOrigin = (c: Context<Env>) =>
  c.json({ error: 'invalid Origin header: add the origin to VAYL_ALLOWED_ORIGINS' }, 403);

/** Keeps a web page from reaching this server through a DNS name that its author controls. */
export function refuseRebinding(allowsHost: HeaderRule, allowsOrigin: HeaderRule): MiddlewareHandler<Env> {
  return async (c, next) => {
    const { headers } = c.env.incoming;
    if (!allowsHost(headers)) return c.json({ error: 'invalid Host header: add the host to VAYL_ALLOWED_HOSTS' }, 421);
    return allowsOrigin(headers) ? next() : foreignOrigin(c);
  };
}
