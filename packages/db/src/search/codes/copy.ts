import { sql } from 'drizzle-orm';
import { sqlStatement } from '../../connection/statement.ts';
import type { RunTransaction } from '../../connection/transaction.ts';
import { vectors } from '../../schema/facts.ts';
import type { Tenant } from '../../tenants.ts';
import { type CodeTable, codeTable, inLanes, recordBytes } from './table.ts';

/**
 * The codes of a space's live facts, as they once were. They only suggest facts: Postgres says which of those are
 * still live, and adds any that were written since.
 */
export interface Copy {
  table: CodeTable;
  /** The `written` of the last. */
  written: number;
  origin: string;
}

/** Which vectors a search compares. */
export type Coded = { space: string; model: number; dimensions: number };

/** It changes with a restore or a failover, which can make a retired fact live again. */
export const ORIGIN = sql`(date_part('epoch', pg_postmaster_start_time()) || pg_relation_filepath('vayl.vectors'))`;

/** A page keeps the process from other work for a few milliseconds. */
const PAGE_BYTES = 2 ** 18;

const nextPage = sqlStatement<
  Coded & { padding: string; after: number; limit: number },
  { records: Buffer | null; written: string; origin: string }
>(
  (p) => sql`select string_agg(float8send(fact) || varbit_send(code || ${p.padding}::varbit), ''::bytea) as records,
      max(written) as written, ${ORIGIN} as origin
    from (select fact, code, written from ${vectors}
      where model = ${p.model} and tenant = ${p.tenant} and space = ${p.space} and live and written > ${p.after}
        and length(code) = ${p.dimensions}
      order by written limit ${p.limit}) page`,
);

/** Copies up to `most` codes. Pages need not share a snapshot: what is written between two comes after both. */
export async function copyCodes(read: RunTransaction, tenant: Tenant, coded: Coded, most: number): Promise<Copy> {
  const padded = inLanes(coded.dimensions);
  const padding = '0'.repeat(padded - coded.dimensions);
  const size = recordBytes(padded);
  const reached = { written: 0, origin: '' };

  async function* pages(): AsyncGenerator<Buffer> {
    for (let left = most; left > 0;) {
      const limit = Math.min(left, inLanes(PAGE_BYTES / size));
      const [page] = await read(tenant, (tx) => nextPage(tx, { ...coded, padding, after: reached.written, limit }));
      if (!page?.records) return;
      reached.written = Number(page.written);
      reached.origin ||= page.origin;
      yield page.records;
      left = page.records.length < limit * size ? 0 : left - limit;
    }
  }

  const table = await codeTable(pages(), most, padded);
  return { table, ...reached };
}
