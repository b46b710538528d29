import http from 'node:http';
import https from 'node:https';

/** A reply that has been read whole. */
class ReadResponse extends Response {
  content = '';
  override text = async (): Promise<string> => this.content;
  override json = async (): Promise<unknown> => JSON.parse(this.content);
}

/**
 * What the SDKs need of `fetch`, which passes every request through web streams and was a fifth of a recall's CPU time.
 * It follows no redirect, so a key goes only to its own endpoint.
 */
export function request(
  url: string,
  { method, headers, body, signal }: RequestInit & { headers: Record<string, string> },
): Promise<Response> {
  return new Promise((resolve, reject) => {
    const options = { method, headers, signal: signal ?? undefined };
    const sending = (url.startsWith('https:') ? https : http).request(url, options, (reply) => {
      let content = '';
      reply.setEncoding('utf8').on('data', (chunk) => (content += chunk));
      reply.on('error', reject).on('end', () => {
        try {
          const init = { status: reply.statusCode, headers: reply.headers as Record<string, string> };
          resolve(Object.assign(new ReadResponse(null, init), { content }));
        } catch (invalidStatus) {
          reject(invalidStatus);
        }
      });
    });
    sending.on('error', reject).end(body);
  });
}
