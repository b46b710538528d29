import type { CallTool } from './clients.ts';
import { sampleFact } from './sample-facts.ts';

const BATCH = 100;

/** Stores the first `size` sample facts in a user's space. */
export async function fill(call: CallTool, user: string, size: number, version = 0): Promise<void> {
  for (let from = 0; from < size; from += BATCH) {
    const facts = Array.from({ length: Math.min(BATCH, size - from) }, (_, i) => {
      const { entity, attribute, value } = sampleFact(from + i, version);
      return { entity, subject: attribute, value };
    });
    await call('remember', { user_id: user, facts });
  }
}
