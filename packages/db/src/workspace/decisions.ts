import type { Openings } from '@vayl/ledger';
import type { Instant } from '@vayl/memory';
import { desc, gte, isNotNull, sql } from 'drizzle-orm';
import { inSeries, openingsOf } from '../audit/receipts.ts';
import type { Transaction } from '../connection/transaction.ts';
import { receipts } from '../schema/receipts.ts';
import { type Listing, openRows, userHashes } from './reach.ts';
import type { Placed } from './search.ts';

/** Recorded decisions whose text has not been erased, newest first. */
export async function listDecisions(
  tx: Transaction,
  { reach, since, limit }: Listing,
): Promise<Placed<{ id: number; at: Instant; openings: Openings }>[]> {
  const whose = reach === null ? undefined : sql`${receipts.user} = any(${userHashes(tx, reach)})`;
  const rows = await tx.db
    .select()
    .from(receipts)
    .where(inSeries(tx, 'decisions', whose, gte(receipts.at, since), isNotNull(receipts.openings)))
    .orderBy(desc(receipts.id))
    .limit(limit);
  const placed = rows.flatMap((row) => (row.space === null ? [] : { ...row, space: row.space }));
  return openRows(tx, placed, (row, { space, cipher }) => {
    return { id: row.id, at: row.at, ref: space.ref, openings: openingsOf(cipher, row) };
  });
}
