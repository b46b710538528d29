import type { Instant } from '@vayl/memory';
import { and, eq, gte, lt, min, sql } from 'drizzle-orm';
import type { Transaction } from '../connection/transaction.ts';
import { audit, auditHeads } from '../schema/audit.ts';
import { readHead } from './head.ts';
import { firstIdAt } from './list.ts';
import { lockLog } from './seal.ts';

const DELETED_AT_ONCE = 50_000;

/**
 * Deletes the log's oldest entries, up to the first that is not older than `before`. Their leaf hashes stay.
 * `through` is how many places are now empty, which the purge's own entry must declare.
 */
export async function purgeEntries(tx: Transaction, before: Instant): Promise<{ removed: number; through: number }> {
  const own = eq(audit.tenant, tx.tenant.id);
  lockLog(tx);
  const { checkpoint } = await readHead(tx);
  const [kept] = await tx.db
    .select({ first: min(audit.seq) })
    .from(audit)
    .where(and(own, gte(audit.id, firstIdAt(before))));
  const through = Math.min(kept?.first ?? Number.POSITIVE_INFINITY, checkpoint?.size ?? 0);
  const [oldest] = await tx.db
    .select({ first: min(audit.seq) })
    .from(audit)
    .where(and(own, gte(audit.seq, 0)));
  let removed = 0;
  for (let start = oldest?.first ?? through; start < through; start += DELETED_AT_ONCE) {
    const places = and(gte(audit.seq, start), lt(audit.seq, Math.min(start + DELETED_AT_ONCE, through)));
    removed += (await tx.db.delete(audit).where(and(own, places, lt(audit.at, before)))).rowCount ?? 0;
  }
  await tx.db
    .update(auditHeads)
    .set({ purgedBefore: sql`greatest(${auditHeads.purgedBefore}, ${new Date(before)})` })
    .where(eq(auditHeads.tenant, tx.tenant.id));
  return { removed, through };
}
