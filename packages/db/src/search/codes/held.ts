import { sql } from 'drizzle-orm';
import { LRUCache } from 'lru-cache';
import { sqlStatement } from '../../connection/statement.ts';
import { vectors } from '../../schema/facts.ts';
import type { OpenSpace } from '../../spaces.ts';
import { type CodeTable, codeTable, LANES, recordBytes } from './table.ts';

/**
 * The codes of a space's live facts, as they once were. They only suggest facts: Postgres says which of those are
 * still live, and adds any that were written since.
 */
export interface Copy {
  table: CodeTable;
  /** The `written` of the last. */
  written: number;
}

interface Entry {
  copy?: Copy;
  /** How many codes Postgres has read in searches that a new copy would have spared. */
  scanned: number;
}

/** What a process holds of the large spaces that are being searched. */
export type HeldCodes = LRUCache<string, Entry>;

const MOST_BYTES = 64 * 2 ** 20;
const ENTRY_BYTES = 512;
/** An erased fact's code is gone from memory within this time. */
const LIFE_MS = 5 * 60_000;
/** Postgres scans a smaller space in no more time than it takes to look up the facts that a copy suggests. */
const LEAST_FACTS = 1000;
/** Copying a space costs about as much as scanning it this many times, so it is put off until that much was spent. */
const SCANS_PER_COPY = 3;

export function heldCodes(): HeldCodes {
  return new LRUCache({
    maxSize: MOST_BYTES,
    sizeCalculation: ({ copy }) => ENTRY_BYTES + (copy ? copy.table.ids.byteLength + copy.table.words.byteLength : 0),
    ttl: LIFE_MS,
    ttlAutopurge: true,
  });
}

const load = sqlStatement<
  { space: string; model: number; dimensions: number; padding: string },
  { records: Buffer | null; written: string | null }
>(
  (p) => sql`select string_agg(float8send(fact) || varbit_send(code || ${p.padding}::varbit), ''::bytea) as records,
      max(written) as written
    from ${vectors} where model = ${p.model} and tenant = ${p.tenant} and space = ${p.space} and live
      and length(code) = ${p.dimensions}`,
);

export interface SpaceCodes {
  copy: Copy | undefined;
  /** Tells how many codes a search had Postgres read. Enough of them bring a new copy. */
  noteScan(codes: number | 'all'): Promise<void>;
}

export function codesOf({ tx, ref, state }: OpenSpace, model: number, dimensions: number): SpaceCodes {
  const { id, erasureEpoch, codes: held } = tx.tenant;
  const key = `${id} ${ref.id} ${erasureEpoch} ${model} ${dimensions}`;
  const padded = Math.ceil(dimensions / LANES) * LANES;
  return {
    copy: held.get(key)?.copy,
    async noteScan(codes) {
      const liveFacts = (await state)?.liveFacts ?? 0;
      if (liveFacts < LEAST_FACTS || liveFacts * recordBytes(padded) > MOST_BYTES / 2) return;
      const entry = held.get(key) ?? { scanned: 0 };
      if (!held.has(key)) held.set(key, entry);
      entry.scanned += codes === 'all' ? liveFacts : codes;
      if (entry.scanned < liveFacts * SCANS_PER_COPY) return;
      // Searches that end while this one loads must not each load too. If it fails, the entry's end brings another try.
      entry.scanned = -Infinity;
      const [row] = await load(tx, { space: ref.id, model, dimensions, padding: '0'.repeat(padded - dimensions) });
      if (!row?.records) return;
      held.set(key, { copy: { table: codeTable(row.records, padded), written: Number(row.written) }, scanned: 0 });
    },
  };
}
