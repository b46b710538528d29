import type { ServerResponse } from 'node:http';
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';
import type { JSONRPCMessage, JSONRPCRequest, Server, Transport } from '@modelcontextprotocol/server';

// A call that waits on a model must not look idle to a proxy.
const KEEP_ALIVE_MS = 15_000;

const HEADERS = {
  'cache-control': 'no-cache, no-transform',
  'content-type': 'text/event-stream',
  'x-accel-buffering': 'no',
};

/** Sends the server's response to `request` as one server-sent event. A quick one leaves with its headers in one write. */
export async function answerWithEvent(
  server: Server,
  request: JSONRPCRequest,
  outgoing: ServerResponse,
): Promise<Response> {
  outgoing.writeHead(200, HEADERS);
  const keepAlive = setInterval(() => outgoing.write(': keepalive\n\n'), KEEP_ALIVE_MS);
  try {
    const response = await exchange(server, request);
    // Assigned in this order because the SDK puts the result first, and people read these lines with curl.
    const data = JSON.stringify(Object.assign({ jsonrpc: '2.0', id: request.id }, response));
    outgoing.write(`event: message\ndata: ${data}\n\n`);
  } finally {
    clearInterval(keepAlive);
    outgoing.end();
  }
  return RESPONSE_ALREADY_SENT;
}

/** A transport that lives for one request. No tool sends notifications, so only the response is kept. */
function exchange(server: Server, request: JSONRPCRequest): Promise<JSONRPCMessage> {
  return new Promise((resolve, reject) => {
    const transport: Transport = {
      start: async () => {},
      close: async () => {},
      send: async (message) => {
        if (!('method' in message)) resolve(message);
      },
    };
    server
      .connect(transport)
      .then(() => transport.onmessage?.(request))
      .catch(reject);
  });
}
