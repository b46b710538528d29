import { type Database, type Tenant, type Transaction, withCommit } from '@vayl/db';
import { createGroups } from './groups.ts';

type Work<T> = (tx: Transaction) => Promise<T>;

const MOST_SHARING = 16;

/** A tenant's concurrent look-ups share a transaction. It starts after they have all arrived, so none reads stale rows. */
export function createSharedReads(db: Database): <T>(tenant: Tenant, work: Work<T>) => Promise<T> {
  const join = createGroups<{ tenant: Tenant; work: Work<unknown> }, unknown>(MOST_SHARING, async (reads) => {
    const { started } = await db.read(reads[0].tenant, async (tx) => ({
      started: withCommit(tx, Promise.all(reads.map(({ tenant, work }) => work(tx.seeing(tenant))))),
    }));
    return started;
  });
  return <T>(tenant: Tenant, work: Work<T>) => join(tenant.id, { tenant, work }) as Promise<T>;
}
