import { appendLeaves, FORGED_LEAF, leafHash } from '@vayl/ledger';
import { and, eq, isNull, sql } from 'drizzle-orm';
import { type Params, sqlStatement, statement } from '../connection/statement.ts';
import type { Transaction } from '../connection/transaction.ts';
import { audit } from '../schema/audit.ts';
import { lockKey } from '../spaces.ts';
import { readHead, saveHead } from './head.ts';
import { firstIdAt } from './list.ts';
import { authenticBytes } from './row.ts';
import { saveTiles, tileReader } from './tiles.ts';

/** Hashing a batch holds up the event loop, so it is kept to a few milliseconds. */
const BATCH = 1000;

export interface Sealed {
  /** The new signed checkpoint. Null when nothing was sealed. */
  checkpoint: string | null;
  /** The places that rows with a wrong MAC were given. */
  forged: number[];
  /** The stored tree is not the one that was last signed, so it was not extended. */
  damaged: boolean;
  /** Entries from before this request may be left. Later ones do not count, or a busy log would never be done. */
  more: boolean;
}

const lock = sqlStatement<{ key: string }>((p) => sql`select pg_advisory_xact_lock(${p.key}::bigint)`);

/** One sealer or purge at a time per tenant. Calls that only append never wait for it. */
export function lockLog(tx: Transaction): void {
  lock.send(tx, { key: lockKey(tx.tenant.keys.uuid('audit')) });
}

const unsealed = statement((db, p: Params<object>) =>
  db
    .select()
    .from(audit)
    .where(and(eq(audit.tenant, p.tenant), isNull(audit.seq)))
    .orderBy(audit.id)
    .limit(BATCH),
);

// `width_bucket` is a binary search of the sorted ids. A join in its place can be planned as a scan of the whole log.
const number = sqlStatement<{ ids: string[]; first: number }>(
  (p) => sql`update ${audit} set seq = ${p.first}::bigint + width_bucket(id, ${p.ids}::uuid[]) - 1
    where tenant = ${p.tenant} and seq is null and id = any(${p.ids}::uuid[])`,
);

/** Numbers the oldest unsealed entries into the tenant's tree, and signs its new root. */
export async function sealEntries(tx: Transaction): Promise<Sealed> {
  const nothing = { checkpoint: null, forged: [], damaged: false, more: false };
  lockLog(tx);
  const rows = await unsealed(tx, {});
  if (rows.length === 0) return nothing;
  const { checkpoint: head } = await readHead(tx);
  if (!head) return { ...nothing, damaged: true };

  const leaves = rows.map((row) => {
    const bytes = authenticBytes(tx.tenant, row);
    return bytes ? leafHash(bytes) : FORGED_LEAF;
  });
  const { previousRoot, root, tiles } = await appendLeaves(tileReader(tx), head.size, leaves);
  if (!previousRoot.equals(head.root)) return { ...nothing, damaged: true };

  number.send(tx, { ids: rows.map(({ id }) => id), first: head.size });
  saveTiles(tx, tiles);
  return {
    checkpoint: saveHead(tx, head.size + rows.length, root),
    forged: leaves.flatMap((leaf, offset) => (leaf === FORGED_LEAF ? head.size + offset : [])),
    damaged: false,
    more: rows.length === BATCH && rows.every((row) => row.id < firstIdAt(tx.tenant.now + 1)),
  };
}
