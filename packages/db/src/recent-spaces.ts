import type { Instant } from '@vayl/memory';
import { and, desc, eq, inArray } from 'drizzle-orm';
import type { Transaction } from './connection/transaction.ts';
import { facts } from './schema/facts.ts';
import { spaces } from './schema/spaces.ts';
import { type SpaceRef, spacesByIds } from './spaces.ts';
import { customerSpaces } from './workspace/customers.ts';
import { openEscalation } from './workspace/escalations.ts';
import type { UserReach } from './workspace/reach.ts';

export interface SpaceSummary {
  ref: SpaceRef;
  /** Active and flagged. */
  facts: number;
  waiting: number;
  writtenAt: Instant;
}

interface Wanted {
  reach: UserReach;
  onlyWaiting: boolean;
  limit: number;
}

/** The spaces that have been written to, the latest first. */
export async function recentSpaces(tx: Transaction, { reach, onlyWaiting, limit }: Wanted): Promise<SpaceSummary[]> {
  const waits = openEscalation(tx, null);
  const rows = await tx.db
    .select({
      id: spaces.id,
      facts: spaces.liveFacts,
      waiting: tx.db.$count(facts, and(waits, eq(facts.space, spaces.id))),
      writtenAt: spaces.writtenAt,
    })
    .from(spaces)
    .where(
      and(
        customerSpaces(tx, reach),
        onlyWaiting ? inArray(spaces.id, tx.db.select({ space: facts.space }).from(facts).where(waits)) : undefined,
      ),
    )
    .orderBy(desc(spaces.writtenAt))
    .limit(limit);
  const refs = await spacesByIds(
    tx,
    rows.map(({ id }) => id),
  );
  return rows.flatMap(({ id, ...row }) => refs.filter((ref) => ref.id === id).map((ref) => ({ ref, ...row })));
}
