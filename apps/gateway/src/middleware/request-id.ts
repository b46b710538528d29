import { randomUUID } from 'node:crypto';
import type { MiddlewareHandler } from 'hono';
import type { Env } from '../env.ts';

export const REQUEST_ID = /^[A-Za-z0-9._:-]{1,64}$/;

/** Sixteen hex digits from the random ends of a UUID, which Node draws from a pool rather than the system each time. */
export function newRequestId(): string {
  const uuid = randomUUID();
  return uuid.slice(0, 8) + uuid.slice(-8);
}

export const requestId: MiddlewareHandler<Env> = (c, next) => {
  const given = c.env.incoming.headers['x-request-id'];
  const id = typeof given === 'string' && REQUEST_ID.test(given) ? given : newRequestId();
  c.set('requestId', id);
  c.env.outgoing.setHeader('x-request-id', id);
  return next();
};
