import {
  claimUnembedded,
  countUnembedded,
  ErasedMeanwhile,
  factsByIds,
  lockSpace,
  openSpace,
  putVectors,
} from '@vayl/db';
import { searchText } from '@vayl/memory';
import { embedAll } from '../writing/embeddings.ts';
import type { Sweep } from './scheduler.ts';

const BATCH = 32;

/** Gives a vector to each fact that has none from the configured model: a backlog, or a change of model. */
export const embeddingSweep: Sweep = {
  name: 'embedding',
  everyMs: 15_000,
  backlog: async ({ db, embedder }, tenant) =>
    embedder ? db.read(tenant, (tx) => countUnembedded(tx, embedder.model)) : 0,
  async run({ db, embedder }, tenant) {
    if (!embedder || !(await embedder.prepare())) return false;
    const due = await db.write(tenant, (tx) => claimUnembedded(tx, embedder.model, BATCH));
    if (due.length === 0) return false;
    const facts = await db.read(tenant, (tx) =>
      Promise.all(due.map(({ space, ids }) => factsByIds(openSpace(tx, space), ids))),
    );
    const embeddings = await embedAll(embedder, facts.flat());

    for (const { space: ref, ids } of due) {
      // Read again under the lock: a fact may have been reworded or erased while the embedder worked.
      await db
        .write(tenant, async (tx) => {
          const space = lockSpace(tx, ref);
          const embedded = (await factsByIds(space, ids)).filter((fact) => embeddings?.byText.has(searchText(fact)));
          putVectors(space, embedded, embeddings);
        })
        .catch((error: unknown) => {
          if (!(error instanceof ErasedMeanwhile)) throw error;
        });
    }
    return Boolean(embeddings?.byText.size);
  },
};
