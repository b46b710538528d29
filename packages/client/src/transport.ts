import { VaylError } from './error.ts';

export interface Connection {
  /** Where the server is, such as `http://127.0.0.1:8080`. */
  url: string;
  /** An API key or an OIDC token. */
  key: string;
  /** How often a call that is safe to repeat is tried again. 2 by default. */
  retries?: number;
  /** For each try. Two minutes by default, since a write may wait on a model. */
  timeoutMs?: number;
}

export interface Exchange {
  path: string;
  /** Absent for a GET. */
  body?: object;
  signal?: AbortSignal | undefined;
  /** Whether it may be sent again when it is unknown if it took effect. */
  repeatable(): boolean | Promise<boolean>;
}

const FIRST_PAUSE_MS = 250;
/** A spent monthly budget asks for a wait of days, which is the caller's to decide on. */
const LONGEST_PAUSE_MS = 60_000;

export async function send<Reply>(connection: Connection, exchange: Exchange): Promise<Reply> {
  const { retries = 2 } = connection;
  for (let attempt = 0; ; attempt++) {
    try {
      return await sendOnce(connection, exchange);
    } catch (error) {
      if (!(error instanceof VaylError) || attempt >= retries) throw error;
      const pause =
        error.retryAfter === null ? FIRST_PAUSE_MS * 2 ** attempt * (1 + Math.random()) : error.retryAfter * 1000;
      const uncertain = error.outcome === 'failed' || error.outcome === 'unreachable';
      const again = error.outcome === 'limited' || (uncertain && (await exchange.repeatable()));
      if (!again || pause > LONGEST_PAUSE_MS) throw error;
      await sleep(pause, exchange.signal);
    }
  }
}

async function sendOnce<Reply>(
  { url, key, timeoutMs = 120_000 }: Connection,
  { path, body, signal }: Exchange,
): Promise<Reply> {
  const request = new Request(url.replace(/\/$/, '') + path, {
    method: body ? 'POST' : 'GET',
    headers: { authorization: `Bearer ${key}`, 'content-type': 'application/json' },
    body: body && JSON.stringify(body),
  });
  const deadline = AbortSignal.timeout(timeoutMs);
  let response: Response;
  let text: string;
  try {
    response = await fetch(request, { signal: signal ? AbortSignal.any([signal, deadline]) : deadline });
    text = await response.text();
  } catch (cause) {
    signal?.throwIfAborted();
    throw new VaylError(`No answer came from ${url}.`, 0, { cause });
  }
  // A proxy's own error page is not JSON.
  const reply = response.headers.get('content-type')?.includes('json') ? JSON.parse(text) : null;
  if (response.ok && reply) return reply;
  const retryAfter = Number.parseFloat(response.headers.get('retry-after') ?? '');
  throw new VaylError(
    reply?.result ?? reply?.error ?? `${url} answered ${response.status}, but not as Vayl does.`,
    response.status,
    {
      retryAfter: Number.isNaN(retryAfter) ? null : retryAfter,
    },
  );
}

function sleep(ms: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const wake = (): void => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', wake);
      resolve();
    };
    const timer = setTimeout(wake, ms);
    signal?.addEventListener('abort', wake);
  });
}
