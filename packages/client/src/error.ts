export type Failure = 'unauthorized' | 'denied' | 'invalid' | 'limited' | 'failed' | 'unreachable';

const BY_STATUS: Record<number, Failure> = { 0: 'unreachable', 401: 'unauthorized', 403: 'denied', 429: 'limited' };

/** A call that did not succeed. The message is the server's: what was wrong, and what to try. */
export class VaylError extends Error {
  override name = 'VaylError';
  readonly outcome: Failure;
  /** 0 when no answer came. */
  readonly status: number;
  /** Seconds to wait, when the server said so. */
  readonly retryAfter: number | null;

  constructor(
    message: string,
    status: number,
    { retryAfter = null, cause }: { retryAfter?: number | null; cause?: unknown } = {},
  ) {
    super(message, { cause });
    this.status = status;
    this.outcome = BY_STATUS[status] ?? (status >= 500 ? 'failed' : 'invalid');
    this.retryAfter = retryAfter;
  }
}
