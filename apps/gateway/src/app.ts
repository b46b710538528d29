import type { Runtime } from '@vayl/runtime';
import { Hono } from 'hono';
import { hostRule, originRule } from './allow-list.ts';
import type { Env } from './env.ts';
import { answerFault } from './faults.ts';
import { authenticate } from './middleware/authenticate.ts';
import { readBody, refuseDeclaredExcess } from './middleware/body.ts';
import { answerPreflight, corsHeaders } from './middleware/cors.ts';
import { pinnedUser } from './middleware/pinned-user.ts';
import { rateLimit } from './middleware/rate-limit.ts';
import { refuseRebinding } from './middleware/rebinding.ts';
import { requestId } from './middleware/request-id.ts';
import { requireScope } from './oauth/require-scope.ts';
import { resourcesAt } from './oauth/resource.ts';
import { consoleRoute } from './routes/console.ts';
import { mcpRoutes } from './routes/mcp.ts';
import { metricsRoute } from './routes/metrics.ts';
import { openApiRoute } from './routes/openapi.ts';
import { probeRoutes } from './routes/probes.ts';
import { restRoutes } from './routes/rest.ts';
import { wellKnownRoutes } from './routes/well-known.ts';
import { workspaceRoutes } from './routes/workspace.ts';

export interface GatewayOptions {
  runtime: Runtime;
  version: string;
  /** In bytes. */
  maxBody: number;
  /** For each client address; 0 is no limit. */
  ratePerMin: number;
  trustedProxyHops: number;
  /** `name`, `name:port` or `name:*`. Loopback names when absent or empty. */
  allowedHosts?: readonly string[];
  /** The same with a scheme. Loopback origins when absent or empty. The server's own is always allowed. */
  allowedOrigins?: readonly string[];
  metricsToken?: string;
  /** Where clients reach this server, for OAuth. */
  publicUrl?: string;
  /** Holds the built web console. */
  consoleFolder: string;
}

/** The request pipeline, in order: a route is subject to all the middleware above it, and to none below. */
export function createApp(options: GatewayOptions, draining: () => boolean): Hono<Env> {
  const { runtime, version, maxBody } = options;
  const allowsOrigin = originRule(options.allowedOrigins);
  const resources = resourcesAt(options.publicUrl);
  const app = new Hono<Env>({ strict: false });

  app.use(requestId, corsHeaders(allowsOrigin), refuseDeclaredExcess(maxBody));
  app.route('/', probeRoutes(runtime, draining));
  app.route('/', metricsRoute(runtime, options.metricsToken));

  if (options.ratePerMin > 0) app.use(rateLimit(runtime, options.ratePerMin, options.trustedProxyHops));
  app.use(readBody(maxBody));
  app.options('*', answerPreflight(allowsOrigin));
  app.route('/', wellKnownRoutes(runtime, resources));
  app.route('/', consoleRoute(options.consoleFolder));

  app.use(authenticate(runtime, resources), refuseRebinding(hostRule(options.allowedHosts), allowsOrigin), pinnedUser);
  app.use(requireScope(runtime, resources));
  app.route('/', mcpRoutes(runtime, version));
  app.route('/', workspaceRoutes(runtime, version));
  app.route('/', restRoutes(runtime));
  app.route('/', openApiRoute(version));

  app.notFound((c) => c.json({ error: 'not found: MCP is at POST /mcp, and GET /v1/tools lists the REST tools' }, 404));
  app.onError(answerFault(runtime.log));
  return app;
}
