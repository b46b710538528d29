export interface Usage {
  inputTokens: number;
  outputTokens: number;
}

/** How a part of the service is doing, with the real reason when it is not well. */
export interface Health {
  ok: boolean;
  detail: string;
}

export type FailureCode = 'not_configured' | 'rate_limited' | 'refused' | 'unreachable' | 'truncated' | 'malformed';

/** A provider's failure. The message is safe to show and to log: it never quotes a prompt or a reply. */
export class ModelFailure extends Error {
  override name = 'ModelFailure';
  readonly code: FailureCode;

  constructor(code: FailureCode, message: string) {
    super(message);
    this.code = code;
  }
}
