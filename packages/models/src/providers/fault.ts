import { type FailureCode, ModelFailure } from '../model.ts';

/** Why one request failed. */
export interface Fault {
  code: FailureCode;
  /** In our own words, so it is safe to show and to log. */
  summary: string;
  status?: number;
  timedOut?: boolean;
  retryAfterMs?: number;
  /** The provider's own words, which may echo what was sent. */
  said?: string;
}

export type Attempt<T> = { value: T; fault?: undefined } | { fault: Fault };

const HINTS: Record<number, string> = {
  401: ': check its API key',
  403: ': check what its API key may use',
  404: ': check the model name and the base URL',
  429: ': its rate limit or quota is used up',
};

/** A request timeout and a lock timeout, which both SDKs would retry. */
const PASSING = [408, 409];

/** Makes one request through an SDK. The deadline covers the body too, which the SDKs' own timeout does not. */
export async function attempt<T>(timeoutMs: number, send: (signal: AbortSignal) => Promise<T>): Promise<Attempt<T>> {
  const deadline = new AbortController();
  const { signal } = deadline;
  const timer = setTimeout(() => deadline.abort(), timeoutMs);
  try {
    return { value: await send(signal) };
  } catch (error) {
    if (!signal.aborted) return { fault: faultOf(error) };
    return { fault: { code: 'unreachable', summary: `did not answer within ${timeoutMs} ms`, timedOut: true } };
  } finally {
    clearTimeout(timer);
  }
}

function faultOf(error: unknown): Fault {
  const { status, headers, message } = error as { status?: number; headers?: Headers; message: string };
  if (status) {
    return {
      code: status === 429 ? 'rate_limited' : status >= 500 || PASSING.includes(status) ? 'unreachable' : 'refused',
      summary: `answered HTTP ${status}${HINTS[status] ?? ''}`,
      status,
      retryAfterMs: retryAfterMs(headers),
      said: message,
    };
  }
  // The SDKs drop the cause of a connection that the system timed out.
  if (/^Request .*timed out/.test(message)) return { code: 'unreachable', summary: 'could not be reached (ETIMEDOUT)' };
  if (!(error instanceof Error && error.cause)) {
    return { code: 'malformed', summary: 'sent a reply that its API does not define: check the base URL' };
  }
  return { code: 'unreachable', summary: `could not be reached (${networkCode(error) ?? 'no connection'})` };
}

/** Retry-After is in seconds or is a date. Both SDKs look first for a header in milliseconds. */
function retryAfterMs(headers: Headers | undefined): number {
  const after = headers?.get('retry-after') ?? '0';
  const waitMs = Number.isNaN(Number(after)) ? Date.parse(after) - Date.now() : Number(after) * 1000;
  return Math.max(0, Number(headers?.get('retry-after-ms')) || waitMs || 0);
}

function networkCode(error: NodeJS.ErrnoException): string | undefined {
  return error.code ?? (error.cause instanceof Error ? networkCode(error.cause) : undefined);
}

export function failureOf(who: string, fault: Fault): ModelFailure {
  return new ModelFailure(fault.code, `${who} ${fault.summary}.`);
}

/** Adds the provider's own reason. Only for a request that held no user text. */
export function explainProbe(who: string, fault: Fault, apiKey: string | undefined): string {
  const said = apiKey ? fault.said?.replaceAll(apiKey, '[masked]') : fault.said;
  return failureOf(who, fault).message + (said ? ` It said: ${said.replace(/\s+/g, ' ').slice(0, 300)}` : '');
}
