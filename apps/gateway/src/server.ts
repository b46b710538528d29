import { EventEmitter, once } from 'node:events';
import { createServer } from 'node:http';
import { type AddressInfo, isIPv6 } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { getRequestListener } from '@hono/node-server';
import { createApp, type GatewayOptions } from './app.ts';
import { newRequestId } from './middleware/request-id.ts';

// Longer than a load balancer's usual 60 seconds, or it would send a request down a connection that is closing.
const KEEP_ALIVE_MS = 65_000;
// Shorter than the 30 seconds after which orchestrators kill a process.
const DRAIN_MS = 25_000;

interface Gateway {
  url: string;
  /** Fails readiness, stops listening after the shutdown delay, and resolves when the requests in flight have been answered. */
  close(): Promise<void>;
}

interface ServerOptions extends GatewayOptions {
  host: string;
  port: number;
  /** How long it keeps serving with readiness failed, so that a load balancer can stop sending first. */
  shutdownDelayMs: number;
}

export async function startGateway(options: ServerOptions): Promise<Gateway> {
  let draining = false;
  const handle = getRequestListener(createApp(options, () => draining).fetch, { errorHandler: unreadableTarget });

  // A request ends twice, in either order: its handler returns, and its response is flushed or abandoned.
  let unfinished = 0;
  const work = new EventEmitter();
  const finish = () => {
    if (--unfinished === 0) work.emit('done');
  };
  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS }, (incoming, outgoing) => {
    unfinished += 2;
    if (draining) outgoing.setHeader('connection', 'close');
    outgoing.on('close', () => {
      if (outgoing.headersSent) options.runtime.monitor.response(outgoing.statusCode);
      finish();
    });
    handle(incoming, outgoing).then(finish, finish);
  });
  await once(server.listen(options.port, options.host), 'listening');

  const { port } = server.address() as AddressInfo;
  return {
    url: `http://${reachableName(options.host)}:${port}`,
    async close() {
      draining = true;
      await sleep(options.shutdownDelayMs);
      const closed = new Promise((resolve) => server.close(resolve));
      if (unfinished > 0) await Promise.race([once(work, 'done'), sleep(DRAIN_MS, undefined, { ref: false })]);
      if (unfinished > 0) options.runtime.log.warn('requests that were still running at shutdown were cut off');
      server.closeAllConnections();
      await closed;
    },
  };
}

/** The answer when the Host header and the path make no URL, so that the app never sees the request. */
function unreadableTarget(): Response {
  const headers = { 'x-request-id': newRequestId() };
  return Response.json({ error: 'malformed Host header or request target' }, { status: 400, headers });
}

function reachableName(host: string): string {
  if (host === '0.0.0.0' || host === '::') return '127.0.0.1';
  return isIPv6(host) ? `[${host}]` : host;
}
