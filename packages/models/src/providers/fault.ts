import type { IncomingHttpHeaders } from 'node:http';
import { type FailureCode, ModelFailure } from '../model.ts';

/** Why one request failed. */
export interface Fault {
  code: FailureCode;
  /** In our own words, so it is safe to show and to log. */
  summary: string;
  status?: number;
  timedOut?: boolean;
  /** A server may close an idle connection just as it is used again. */
  hungUp?: boolean;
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

/** A request timeout and a lock timeout, which are worth a retry. */
const PASSING = [408, 409];

export const MALFORMED: Fault = {
  code: 'malformed',
  summary: 'sent a reply that its API does not define: check the base URL',
};

export function timeoutFault(timeoutMs: number): Fault {
  return { code: 'unreachable', summary: `did not answer within ${timeoutMs} ms`, timedOut: true };
}

export function networkFault({ code = 'no connection' }: NodeJS.ErrnoException): Fault {
  if (code === 'UND_ERR_RES_EXCEEDED_MAX_SIZE') return { code: 'malformed', summary: 'sent a reply that is too long' };
  const hungUp = ['UND_ERR_SOCKET', 'ECONNRESET', 'EPIPE'].includes(code);
  return { code: 'unreachable', summary: `could not be reached (${code})`, hungUp };
}

export function statusFault(status: number, headers: IncomingHttpHeaders, body: string): Fault {
  return {
    code: status === 429 ? 'rate_limited' : status >= 500 || PASSING.includes(status) ? 'unreachable' : 'refused',
    summary: `answered HTTP ${status}${HINTS[status] ?? ''}`,
    status,
    retryAfterMs: retryAfterMs(headers),
    said: reasonIn(body),
  };
}

/** Retry-After is in seconds or is a date. Both providers may also send a header in milliseconds. */
function retryAfterMs(headers: IncomingHttpHeaders): number {
  const after = headers['retry-after'] ?? '0';
  const waitMs = Number.isNaN(Number(after)) ? Date.parse(after) - Date.now() : Number(after) * 1000;
  return Math.max(0, Number(headers['retry-after-ms']) || waitMs || 0);
}

/** Both APIs explain in `error.message`. A proxy may send anything. */
function reasonIn(body: string): string {
  try {
    return JSON.parse(body).error.message.trim();
  } catch {
    return body;
  }
}

export function failureOf(who: string, fault: Fault): ModelFailure {
  return new ModelFailure(fault.code, `${who} ${fault.summary}.`);
}

/** Adds the provider's own reason. Only for a request that held no user text. */
export function explainProbe(who: string, fault: Fault, apiKey: string | undefined): string {
  const said = apiKey ? fault.said?.replaceAll(apiKey, '[masked]') : fault.said;
  return failureOf(who, fault).message + (said ? ` It said: ${said.replace(/\s+/g, ' ').slice(0, 300)}` : '');
}
