import { ErasedMeanwhile, lockSpace, type SpaceRef, saveUnanswered } from '@vayl/db';
import type { Call } from '../pipeline/call.ts';

/** Keeps a question that memory could not answer. It commits with the call's audit entry, so note all else first. */
export async function recordUnanswered(call: Call, space: SpaceRef, question: string): Promise<void> {
  call.note({ unanswered: true });
  call.usage.add(call.tenant, 'unanswered', call.tool);
  await call
    .write((tx) => saveUnanswered(lockSpace(tx, space), question))
    .catch((error: unknown) => {
      if (!(error instanceof ErasedMeanwhile)) throw error;
    });
}
