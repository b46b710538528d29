import { hashAt, type LogLine, TILE_WIDTH } from '@vayl/ledger';
import { and, eq, gte, lt, sql } from 'drizzle-orm';
import { type Params, sqlStatement, statement } from '../connection/statement.ts';
import type { Transaction } from '../connection/transaction.ts';
import { audit } from '../schema/audit.ts';
import { authenticBytes, entryOf } from './row.ts';
import { tileReader } from './tiles.ts';

export interface StoredLine extends LogLine {
  /** A row is there, and its MAC is wrong. */
  altered: boolean;
}

const between = statement((db, p: Params<{ start: number; end: number }>) =>
  db
    .select()
    .from(audit)
    .where(and(eq(audit.tenant, p.tenant), gte(audit.seq, p.start), lt(audit.seq, p.end))),
);

/** Each place of the log in a range, with its leaf hash and every row that claims it. */
export async function logLines(tx: Transaction, start: number, end: number): Promise<StoredLine[]> {
  const first = Math.floor(start / TILE_WIDTH);
  const wanted = Array.from({ length: Math.ceil(end / TILE_WIDTH) - first }, (_, n) => ({
    level: 0,
    index: first + n,
  }));
  const [rows, tiles] = await Promise.all([between(tx, { start, end }), tileReader(tx)(wanted)]);
  const hashes = new Map(tiles.map((tile) => [tile.index, tile.hashes]));
  const claims = Map.groupBy(rows, (row) => row.seq);

  const lines: StoredLine[] = [];
  for (let seq = start; seq < end; seq++) {
    const leaf = hashAt(hashes.get(Math.floor(seq / TILE_WIDTH)) ?? Buffer.alloc(0), seq % TILE_WIDTH);
    const claimed = claims.get(seq);
    if (!claimed) lines.push({ seq, leaf, altered: false });
    for (const row of claimed ?? []) {
      const bytes = authenticBytes(tx.tenant, row);
      lines.push({ seq, leaf, entry: entryOf(row), bytes, altered: !bytes });
    }
  }
  return lines;
}

const outside = sqlStatement<{ size: number }, { seq: string | null }>(
  (p) => sql`select least(
    (select min(seq) from ${audit} where tenant = ${p.tenant} and seq < 0),
    (select min(seq) from ${audit} where tenant = ${p.tenant} and seq >= ${p.size})) as seq`,
);

/** The first place that a row claims and that a log of this size does not have. */
export async function placeOutside(tx: Transaction, size: number): Promise<number | null> {
  const [row] = await outside(tx, { size });
  return row?.seq ? Number(row.seq) : null;
}
