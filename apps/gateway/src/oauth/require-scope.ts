import { findTool, grantsNeeded, grantsOf, oauthScope, type Runtime, type Tool } from '@vayl/runtime';
import type { Context, MiddlewareHandler } from 'hono';
import type { Env } from '../env.ts';
import { isJsonObject, parseJson } from '../json.ts';
import { challenge, type Resources } from './resource.ts';

/** A tool would refuse these calls too, but only an HTTP 403 makes a client go back and ask for more scope. */
export function requireScope(runtime: Runtime, resources: Resources): MiddlewareHandler<Env> {
  return async (c, next) => {
    const caller = c.get('caller');
    const signIn = caller.credential === 'token' && runtime.signIn();
    if (!signIn) return next();
    const needed = grantsFor(c);
    if (needed.every((grant) => grantsOf(caller).includes(grant))) return next();

    const resource = resources(c, signIn, c.req.path);
    const scopes = needed.map(oauthScope);
    const details = { error: 'insufficient_scope', error_description: `the token needs ${scopes.join(' and ')}` };
    const header = challenge({ ...resource, scopes: signIn.requestScopes ?? scopes }, details);
    return c.json(details, 403, { 'www-authenticate': header });
  };
}

function grantsFor(c: Context<Env>): readonly string[] {
  const { path } = c.req;
  if (path.startsWith('/v1/tools/')) return grantsNeeded(findTool(path.slice('/v1/tools/'.length)));
  if (!path.startsWith('/api/mcp')) return [];
  const forTool = path === '/api/mcp' ? grantsNeeded(calledTool(c.get('body'))) : [];
  return forTool.length > 0 ? forTool : ['assistant:read'];
}

function calledTool(body: string): Tool | undefined {
  const message = parseJson(body);
  if (!isJsonObject(message) || message.method !== 'tools/call' || !isJsonObject(message.params)) return undefined;
  return typeof message.params.name === 'string' ? findTool(message.params.name) : undefined;
}
