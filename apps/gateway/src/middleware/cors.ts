import type { MiddlewareHandler } from 'hono';
import type { HeaderRule } from '../allow-list.ts';
import type { Env } from '../env.ts';
import { foreignOrigin } from './rebinding.ts';

/** Lets a page from an allowed origin read every answer, refusals included. */
export function corsHeaders(allowsOrigin: HeaderRule): MiddlewareHandler<Env> {
  return ({ env: { incoming, outgoing } }, next) => {
    const { origin } = incoming.headers;
    if (origin !== undefined && allowsOrigin(incoming.headers)) {
      outgoing.setHeader('access-control-allow-origin', origin);
      outgoing.setHeader('access-control-expose-headers', 'X-Request-ID, Retry-After, WWW-Authenticate');
      outgoing.setHeader('vary', 'Origin');
    }
    return next();
  };
}

/** A browser sends no credential with a preflight. Any other OPTIONS request carries on down the pipeline. */
export function answerPreflight(allowsOrigin: HeaderRule): MiddlewareHandler<Env> {
  return async (c, next) => {
    const { headers } = c.env.incoming;
    if (headers.origin === undefined || headers['access-control-request-method'] === undefined) return next();
    if (!allowsOrigin(headers)) return foreignOrigin(c);
    return c.body(null, 204, {
      'access-control-allow-methods': 'GET, POST, DELETE',
      // MCP's header names are open-ended (Mcp-Param-*), and a wildcard would not cover Authorization.
      'access-control-allow-headers': headers['access-control-request-headers'] ?? 'authorization, content-type',
      'access-control-max-age': '7200',
    });
  };
}
