import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';

export interface Loopback {
  url: string;
  close(): Promise<void>;
}

/** An HTTP server on a free port of 127.0.0.1. */
export async function serveOnLoopback(listener: RequestListener): Promise<Loopback> {
  const server = createServer(async (request, response) => {
    try {
      await listener(request, response);
    } catch (error) {
      // A client that is killed or times out in the middle of its request is no fault of the listener's.
      if (error !== request.errored) throw error;
    }
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
