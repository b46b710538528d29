import { Agent, type Dispatcher } from 'undici';

/** A reply that has been read whole. */
class ReadResponse extends Response {
  content = '';
  override text = async (): Promise<string> => this.content;
  override json = async (): Promise<unknown> => JSON.parse(this.content);
}

// The caller's signal is the one deadline.
const agent = new Agent({ headersTimeout: 0, bodyTimeout: 0 });

/**
 * What the SDKs need of `fetch`, which passes every request through web streams and would be a fifth of a recall's CPU
 * time. It follows no redirect, so a key goes only to its own endpoint.
 */
export async function request(
  url: string,
  { method, headers, body, signal }: RequestInit & { headers: Record<string, string> },
): Promise<Response> {
  const { origin, pathname, search } = new URL(url);
  const options = { origin, path: pathname + search, method, headers, body, signal };
  const reply = await agent.request(options as Dispatcher.RequestOptions);
  const content = await reply.body.text();
  const init = { status: reply.statusCode, headers: reply.headers as Record<string, string> };
  return Object.assign(new ReadResponse(null, init), { content });
}
