import { DAY, type Instant } from '@vayl/memory';
import { and, eq, gt } from 'drizzle-orm';
import type { Transaction } from '../connection/transaction.ts';
import { spaces } from '../schema/spaces.ts';
import { type SpaceRef, spacesByIds } from '../spaces.ts';

/** The tenant's spaces in a fixed order, from the one after `after`. */
export async function spacesAfter(tx: Transaction, after: string | null, limit: number): Promise<SpaceRef[]> {
  const rows = await tx.db
    .select({ id: spaces.id })
    .from(spaces)
    .where(and(eq(spaces.tenant, tx.tenant.id), after ? gt(spaces.id, after) : undefined))
    .orderBy(spaces.id)
    .limit(limit);
  const refs = await spacesByIds(
    tx,
    rows.map(({ id }) => id),
  );
  return refs.sort((a, b) => (a.id < b.id ? -1 : 1));
}

/** The longest age that can be asked for. */
export const LONGEST_DAYS = 365_000;

export const daysBefore = (now: Instant, days: number): Instant => now - days * DAY;
