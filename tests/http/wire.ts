import { once } from 'node:events';
import { type ClientRequest, type IncomingHttpHeaders, request } from 'node:http';
import { text } from 'node:stream/consumers';

/** A request exactly as it is sent. Unlike `fetch`, this can set any header, and leaves out one set to undefined. */
export interface WireRequest {
  method?: string;
  path: string;
  headers?: Record<string, string | string[] | undefined>;
  body?: string | Buffer;
}

export interface WireReply {
  status: number;
  headers: IncomingHttpHeaders;
  body: string;
}

/** Starts a request, and leaves its body to the caller. */
export function open(url: string, { method = 'POST', path, headers = {} }: WireRequest): ClientRequest {
  const given = Object.entries(headers).filter(([, value]) => value !== undefined);
  return request(url, { method, path, headers: Object.fromEntries(given), agent: false });
}

export async function replyTo(sent: ClientRequest): Promise<WireReply> {
  const [response] = await once(sent, 'response');
  sent.on('error', () => {}); // A server that refuses a body may hang up before it has all been sent.
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}

export function send(url: string, wire: WireRequest): Promise<WireReply> {
  return replyTo(open(url, wire).end(wire.body));
}

export function withHeaders(wire: WireRequest, headers: WireRequest['headers']): WireRequest {
  return { ...wire, headers: { ...wire.headers, ...headers } };
}

export function get(path: string, key?: string): WireRequest {
  return { method: 'GET', path, headers: { authorization: key && `Bearer ${key}` } };
}

export function post(path: string, key: string, body: object): WireRequest {
  const headers = {
    authorization: `Bearer ${key}`,
    'content-type': 'application/json',
    accept: 'application/json, text/event-stream',
  };
  return { path, headers, body: JSON.stringify(body) };
}

export function rpc(method: string, params?: object): object {
  return { jsonrpc: '2.0', id: 1, method, params };
}

export function toolCall(name: string, args: object = {}): object {
  return rpc('tools/call', { name, arguments: args });
}

/** The JSON-RPC message in a reply that must be exactly one server-sent event. */
export function eventOf({ status, body }: WireReply) {
  const [, data] = /^event: message\ndata: (.*)\n\n$/.exec(body) ?? [];
  if (status !== 200 || data === undefined) throw new Error(`not one event: ${status} ${body}`);
  return JSON.parse(data);
}
