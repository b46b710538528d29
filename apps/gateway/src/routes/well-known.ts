import { Hono } from 'hono';
import type { Env } from '../env.ts';

/** Without OIDC these are 404 rather than 401: a client that finds them guarded starts OAuth and ignores its API key. */
export function wellKnownRoutes(): Hono<Env> {
  return new Hono<Env>().on(
    'GET',
    ['/.well-known/oauth-protected-resource/*', '/api/well-known/oauth-protected-resource'],
    (c) => c.json({ error: 'not found: OAuth is not configured, so send an API key' }, 404),
  );
}
