import type { Runtime } from '@vayl/runtime';
import type { Context, MiddlewareHandler } from 'hono';
import type { Env } from '../env.ts';

export const CHALLENGE = { 'www-authenticate': 'Bearer' };

export function bearerToken(c: Context<Env>): string | undefined {
  return c.env.incoming.headers.authorization?.match(/^Bearer +(.+)$/i)?.[1];
}

/** A lookup that fails is left to throw: a client told 401 during an outage would discard a good key. */
export function authenticate(runtime: Runtime): MiddlewareHandler<Env> {
  return async (c, next) => {
    const token = bearerToken(c);
    const caller = token === undefined ? null : await runtime.authenticate(token);
    if (!caller) return c.json({ error: 'unauthorized: send Authorization: Bearer vayl_sk_...' }, 401, CHALLENGE);
    c.set('caller', caller);
    return next();
  };
}
