import { expiredFacts, factsTouchedBy, lockSpace, saveFacts } from '@vayl/db';
import { Draft } from '@vayl/memory';
import { slotsOf } from '../slots.ts';
import { announceWrites } from '../webhooks/events.ts';
import type { Sweep } from './scheduler.ts';

const BATCH = 200;

/** Files expired facts as history. Reads already ignore them; this takes them out of the live indexes. */
export const expirySweep: Sweep = {
  name: 'expiry',
  everyMs: 30_000,
  async run(services, tenant) {
    const due = await services.db.read(tenant, (tx) => expiredFacts(tx, BATCH));
    for (const { space: ref, ids } of due) {
      await services.db.write(tenant, async (tx) => {
        const space = lockSpace(tx, ref);
        const [state, facts] = await Promise.all([space.state, factsTouchedBy(space, [], ids)]);
        if (!state) return;
        const writes = new Draft(facts, tenant.now).writes();
        saveFacts(space, state, writes, { slots: slotsOf(services, tenant) });
        announceWrites(space, state, writes);
      });
    }
    return due.length > 0;
  },
};
