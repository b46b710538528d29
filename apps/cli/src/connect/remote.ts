import type { Outcome } from '@vayl/runtime';
import type { Environment } from '../settings/variable.ts';

const OUTCOMES: Record<number, Outcome> = { 200: 'ok', 401: 'denied', 403: 'denied', 422: 'invalid', 429: 'limited' };

/** A server's address, from that or from its MCP endpoint. The error never quotes it: it may hold a key. */
export function serverUrl(given: string): string {
  const url = URL.canParse(given) ? new URL(given) : null;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password || url.search || url.hash) {
    throw new Error(
      '--url must be like https://memory.example.com, with no password or query. The key goes in VAYL_API_KEY.',
    );
  }
  return url.origin + url.pathname.replace(/(\/mcp)?\/*$/, '');
}

export function apiKey({ VAYL_API_KEY: key }: Environment): string {
  if (key && /^[!-~]+$/.test(key.trim())) return key.trim();
  throw new Error('VAYL_API_KEY must hold a key for the server. Its admin issues one with create_principal.');
}

/** One tool on the server in `VAYL_URL`, held to `VAYL_USER_ID`. */
export async function callRemotely(env: Environment, tool: string, args: unknown, timeoutMs: number) {
  const { VAYL_URL: url, VAYL_USER_ID: user } = env;
  const response = await fetch(`${url}/v1/tools/${tool}`, {
    method: 'POST',
    headers: {
      authorization: `Bearer ${apiKey(env)}`,
      'content-type': 'application/json',
      ...(user && { 'x-vayl-user': Buffer.from(user).toString('latin1') }),
    },
    body: JSON.stringify(args ?? {}),
    signal: AbortSignal.timeout(timeoutMs),
  }).catch(({ message, cause }: Error) => {
    throw new Error(`no answer came from ${url}: ${(cause as Error | undefined)?.message || message}`);
  });
  const { result, error, data } = Object(await response.json().catch(() => null));
  const text = result ?? error;
  if (typeof text !== 'string') throw new Error(`${url} answered ${response.status}, but not as Vayl does.`);
  return { outcome: OUTCOMES[response.status] ?? 'failed', text, data };
}
