import type { RestClient } from '../../tests/support/rest.ts';
import { sampleFact } from './sample-facts.ts';

const BATCH = 100;

/** Stores the first `size` sample facts in a user's space, and resolves to their ids. */
export async function fill(client: RestClient, user: string, size: number, version = 0): Promise<number[]> {
  const ids: number[] = [];
  for (let from = 0; from < size; from += BATCH) {
    const facts = Array.from({ length: Math.min(BATCH, size - from) }, (_, i) => {
      const { entity, attribute, value } = sampleFact(from + i, version);
      return { entity, subject: attribute, value };
    });
    const { changes } = await client.data<{ changes: { id: number }[] }>('remember', { user_id: user, facts });
    ids.push(...changes.map(({ id }) => id));
  }
  return ids;
}
