import { EventEmitter } from 'node:events';
import { Agent, type Dispatcher } from 'undici';
import { type Attempt, MALFORMED, networkFault, statusFault, timeoutFault } from './fault.ts';

export interface Endpoint {
  baseUrl: string;
  apiKey: string | undefined;
  /** For the whole of each request, the reply's body included. */
  timeoutMs: number;
}

/** Sends one JSON request. If `read` throws, the reply is not of the API's shape. It never rejects. */
export type Post = <Reply, T>(body: unknown, read: (reply: Reply) => T) => Promise<Attempt<T>>;

/** A batch of the longest vectors, written out as numbers, is under half of this. */
const MOST_REPLY_BYTES = 32 * 2 ** 20;

// The endpoint's timeout is the one deadline.
const agent = new Agent({ headersTimeout: 0, bodyTimeout: 0, maxResponseSize: MOST_REPLY_BYTES });

/** It follows no redirect, so a key goes only to its own endpoint. */
export function postingTo(
  { baseUrl, apiKey, timeoutMs }: Endpoint,
  route: string,
  own: Record<string, string> = {},
): Post {
  const { origin, pathname, search } = new URL(baseUrl);
  const path = `${pathname.replace(/\/$/, '')}/${route}${search}`;
  const headers = {
    accept: 'application/json',
    'content-type': 'application/json',
    'user-agent': 'vayl',
    ...(apiKey && { authorization: `Bearer ${apiKey}` }),
    ...own,
  };

  async function exchange<Reply, T>(
    body: unknown,
    read: (reply: Reply) => T,
    signal: EventEmitter,
  ): Promise<Attempt<T>> {
    let reply: Dispatcher.ResponseData;
    let text: string;
    try {
      reply = await agent.request({ origin, path, method: 'POST', headers, body: JSON.stringify(body), signal });
      text = await reply.body.text();
    } catch (error) {
      return { fault: networkFault(error as Error) };
    }
    if (reply.statusCode >= 300) return { fault: statusFault(reply.statusCode, reply.headers, text) };
    try {
      return { value: read(JSON.parse(text)) };
    } catch {
      return { fault: MALFORMED };
    }
  }

  return (body, read) =>
    new Promise((resolve) => {
      // An emitter costs a fraction of an AbortSignal. undici heeds neither until it has connected.
      const signal = new EventEmitter();
      const timer = setTimeout(() => {
        resolve({ fault: timeoutFault(timeoutMs) });
        signal.emit('abort');
      }, timeoutMs);
      exchange(body, read, signal).then((attempt) => {
        clearTimeout(timer);
        resolve(attempt);
      });
    });
}
