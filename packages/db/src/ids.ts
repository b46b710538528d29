import { sql } from 'drizzle-orm';
import { type Params, statement } from './connection/statement.ts';
import type { Transaction } from './connection/transaction.ts';
import { counters } from './schema/spaces.ts';

/** Ids that this process has reserved and not used, by kind: `next` up to and including `last`. */
export type IdBlocks = Map<string, { next: number; last: number; size: number }>;

const LARGEST_BLOCK = 1024;

const advance = statement((db, p: Params<{ name: string; count: number }>) =>
  db
    .insert(counters)
    .values({ tenant: p.tenant, name: p.name, last: p.count })
    .onConflictDoUpdate({
      target: [counters.tenant, counters.name],
      set: { last: sql`${counters.last} + excluded.last` },
    })
    .returning({ last: counters.last }),
);

/** The last of `count` consecutive new ids. The tenant's other writers of this kind wait until the commit. */
export async function advanceCounter(tx: Transaction, name: string, count = 1): Promise<number> {
  const [row] = await advance(tx, { name, count });
  return (row as { last: number }).last;
}

/**
 * Up to `count` rising ids, all above `after`. They come from blocks, so that writers rarely meet at the counter.
 * Blocks start at one id and double, so a short-lived process leaves no gap.
 */
export async function takeIds(tx: Transaction, name: string, count: number, after: number): Promise<() => number> {
  const overdrawn = (): never => {
    throw new Error(`more than ${count} ${name} ids were needed`);
  };
  if (count === 0) return overdrawn;
  const { blocks } = tx.tenant;
  const shared = blocks.get(name);
  const inOrder = shared !== undefined && shared.next > after;
  let block = shared;
  if (!block || !inOrder || block.last - block.next + 1 < count) {
    const size = shared && inOrder ? Math.min(shared.size * 2, LARGEST_BLOCK) : 1;
    const reserved = Math.max(size, count);
    const last = await advanceCounter(tx, name, reserved);
    const fresh = { next: last - reserved + 1, last, size };
    // A rollback takes the reservation back, so others may draw on it only after the commit.
    tx.afterCommit(() => blocks.set(name, fresh));
    block = fresh;
  }
  const from = block;
  let next = from.next;
  from.next += count;
  const end = from.next;
  tx.afterCommit(() => {
    if (from.next === end) from.next = next;
  });
  return () => (next === end ? overdrawn() : next++);
}
