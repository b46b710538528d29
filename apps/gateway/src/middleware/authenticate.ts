import { ProviderUnavailable, type Runtime, TokenRefused } from '@vayl/runtime';
import type { Context, MiddlewareHandler } from 'hono';
import type { Env } from '../env.ts';
import { challenge, type Resources } from '../oauth/resource.ts';

export const CHALLENGE = { 'www-authenticate': 'Bearer' };

const UNAUTHORIZED = { error: 'unauthorized: send Authorization: Bearer vayl_sk_...' };

export function bearerToken(c: Context<Env>): string | undefined {
  return c.env.incoming.headers.authorization?.match(/^Bearer +(.+)$/i)?.[1];
}

/** A lookup that fails is never a 401: a client told that during an outage would discard a good credential. */
export function authenticate(runtime: Runtime, resources: Resources): MiddlewareHandler<Env> {
  const refuse = (c: Context<Env>, refusal?: TokenRefused) => {
    const signIn = runtime.signIn();
    if (!signIn) return c.json(UNAUTHORIZED, 401, CHALLENGE);
    const details = refusal && { error: 'invalid_token', error_description: refusal.message };
    const header = challenge(resources(c, signIn, c.req.path), details);
    return c.json({ ...details, ...UNAUTHORIZED }, 401, { 'www-authenticate': header });
  };

  return async (c, next) => {
    const token = bearerToken(c);
    try {
      const caller = token === undefined ? null : await runtime.authenticate(token);
      if (!caller) return refuse(c);
      c.set('caller', caller);
    } catch (error) {
      if (error instanceof TokenRefused) return refuse(c, error);
      if (!(error instanceof ProviderUnavailable)) throw error;
      runtime.log.error({ requestId: c.get('requestId') }, error.message);
      return c.json({ error: 'the identity provider is unavailable: retry shortly' }, 503, { 'retry-after': '5' });
    }
    return next();
  };
}
