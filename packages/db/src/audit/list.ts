import type { Instant } from '@vayl/memory';
import { and, asc, between, desc, eq, gt, lt, type SQL, sql } from 'drizzle-orm';
import type { Transaction } from '../connection/transaction.ts';
import { asUuid } from '../keys/keyring.ts';
import { audit } from '../schema/audit.ts';
import type { AuditEntry } from './append.ts';
import { authenticBytes, entryOf } from './row.ts';

export interface ListedEntry {
  entry: AuditEntry;
  /** Null until it is sealed. */
  seq: number | null;
  /** Whether its MAC holds. */
  authentic: boolean;
}

async function entriesWhere(
  tx: Transaction,
  where: SQL | undefined,
  order: SQL,
  limit: number,
): Promise<ListedEntry[]> {
  const query = tx.db
    .select()
    .from(audit)
    .where(and(eq(audit.tenant, tx.tenant.id), where));
  const rows = await query.orderBy(order).limit(limit);
  return rows.map((row) => ({ entry: entryOf(row), seq: row.seq, authentic: authenticBytes(tx.tenant, row) !== null }));
}

export interface EntryPage {
  /** Keyed hashes. Each narrows the list when it is given. */
  user?: string | undefined;
  space?: string | undefined;
  order: 'newest' | 'oldest';
  /** The id of the last entry of the previous page. */
  after?: string | undefined;
  limit: number;
}

export function listEntries(tx: Transaction, { user, space, order, after, limit }: EntryPage): Promise<ListedEntry[]> {
  const [beyond, direction] = order === 'newest' ? [lt, desc] : [gt, asc];
  const where = and(
    user ? eq(audit.user, user) : undefined,
    space ? eq(audit.space, space) : undefined,
    after ? beyond(audit.id, after) : undefined,
  );
  return entriesWhere(tx, where, direction(audit.id), limit);
}

/** The lowest id that an entry of this time can have. */
export function firstIdAt(at: Instant): string {
  const bytes = Buffer.alloc(16);
  bytes.writeUIntBE(Math.max(at, 0), 0, 6);
  return asUuid(bytes);
}

/** The entry that was written with a receipt. */
export async function entryWithDigest(tx: Transaction, at: Instant, digest: string): Promise<ListedEntry | undefined> {
  const where = and(between(audit.id, firstIdAt(at), firstIdAt(at + 1)), sql`${audit.detail} ->> 'digest' = ${digest}`);
  return (await entriesWhere(tx, where, asc(audit.seq), 1))[0];
}
