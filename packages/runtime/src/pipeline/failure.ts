import { randomBytes } from 'node:crypto';
import { DatabaseUnavailable, ErasedMeanwhile, Overloaded, SetupError, TenantDeleted } from '@vayl/db';
import { ModelFailure } from '@vayl/models';
import type { Logger } from 'pino';
import { Refusal } from '../refusal.ts';
import type { ToolResult } from '../tool.ts';

/** The one error boundary. A caller sees only messages that were written for callers; the rest go to the log. */
export function toFailure(
  error: unknown,
  log: Logger,
  context: { tool: string; requestId?: string | undefined },
): ToolResult {
  if (error instanceof Refusal) {
    const result = { outcome: error.outcome, text: error.message, data: null };
    return error.retryAfter === undefined ? result : { ...result, retryAfter: error.retryAfter };
  }
  if (error instanceof Overloaded) return { outcome: 'limited', text: error.message, data: null, retryAfter: 1 };
  if (error instanceof TenantDeleted) {
    return { outcome: 'denied', text: 'Access denied: the tenant has been deleted.', data: null };
  }
  if (error instanceof ErasedMeanwhile) {
    const text =
      "Not stored: an erasure of this user's memory ran while the request was in flight. Send it again if it should be kept.";
    return { outcome: 'invalid', text, data: null };
  }
  if (error instanceof ModelFailure && error.code === 'not_configured') {
    return { outcome: 'failed', text: error.message, data: null, unavailable: true };
  }

  const ref = randomBytes(4).toString('hex');
  const text = `Vayl couldn't complete that (ref ${ref}). Retry if it was a transient blip; otherwise the full detail is in the server logs under that reference.`;
  if (error instanceof DatabaseUnavailable || error instanceof SetupError || error instanceof ModelFailure) {
    log.error({ ...context, ref }, error.message);
    return { outcome: 'failed', text: `${text}\nCause: ${error.message}`, data: null, unavailable: true };
  }
  log.error({ ...context, ref, err: error }, 'call failed');
  return { outcome: 'failed', text, data: null };
}
