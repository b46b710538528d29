import { DAY } from '@vayl/memory';
import { sql } from 'drizzle-orm';
import type { Transaction } from '../connection/transaction.ts';
import { deliveries } from '../schema/webhooks.ts';
import { actions, feedback, questions } from '../schema/workspace.ts';

const BATCH = 1000;

const KEPT = [
  { table: deliveries, at: deliveries.createdAt, days: 30 },
  { table: actions, at: actions.requestedAt, days: 30 },
  { table: questions, at: questions.lastAt, days: 90 },
  { table: feedback, at: feedback.at, days: 90 },
];

/** Deletes a batch of each kind of record that has outlived its use. Resolves to whether more may be waiting. */
export async function dropOldRecords(tx: Transaction): Promise<boolean> {
  const { id: tenant, now } = tx.tenant;
  const results = await Promise.all(
    KEPT.map(({ table, at, days }) =>
      tx.db.execute(sql`delete from ${table} where tenant = ${tenant} and ctid = any(array(
        select ctid from ${table} where tenant = ${tenant} and ${at} < ${new Date(now - days * DAY)}
        limit ${BATCH} for update skip locked))`),
    ),
  );
  return results.some(({ rowCount }) => rowCount === BATCH);
}
