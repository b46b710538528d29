export type Outcome = 'ok' | 'denied' | 'invalid' | 'limited' | 'failed';

/** Ends a call with a message that is meant for the caller: what was wrong, and what to try. */
export class Refusal extends Error {
  override name = 'Refusal';
  readonly outcome: Exclude<Outcome, 'ok'>;
  /** Seconds after which a `limited` call may succeed. */
  readonly retryAfter: number | undefined;

  constructor(outcome: Exclude<Outcome, 'ok'>, message: string, retryAfter?: number) {
    super(message);
    this.outcome = outcome;
    this.retryAfter = retryAfter;
  }
}

export const denied = (why: string): Refusal => new Refusal('denied', `Access denied: ${why}`);
export const invalid = (why: string): Refusal => new Refusal('invalid', why);
