import type { Runtime } from '@vayl/runtime';
import { type Context, Hono } from 'hono';
import type { Env } from '../env.ts';
import { isEndpoint, METADATA_PATH, type Resources } from '../oauth/resource.ts';

/** Protected resource metadata (RFC 9728), which tells a client where to sign in. */
export function wellKnownRoutes(runtime: Runtime, resources: Resources): Hono<Env> {
  const metadata = (c: Context<Env>, path: string) => {
    const signIn = runtime.signIn();
    // 404 rather than 401: a client that finds this guarded starts OAuth and ignores its API key.
    if (!signIn) return c.json({ error: 'not found: OAuth is not configured, so send an API key' }, 404);
    if (path !== '' && !isEndpoint(path)) return c.json({ error: 'not found: no MCP endpoint has that path' }, 404);
    const { url, scopes } = resources(c, signIn, path);
    return c.json({
      resource: url,
      resource_name: 'Vayl',
      authorization_servers: [signIn.issuer],
      scopes_supported: scopes,
      bearer_methods_supported: ['header'],
    });
  };
  return new Hono<Env>()
    .get(`${METADATA_PATH}/*`, (c) => metadata(c, c.req.path.slice(METADATA_PATH.length)))
    .get('/api/well-known/oauth-protected-resource', (c) => metadata(c, '/api/mcp'));
}
