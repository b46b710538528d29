import type { Instant } from '@vayl/memory';
import { sql } from 'drizzle-orm';
import { sqlStatement } from '../connection/statement.ts';
import { type FactBody, inSpace, openBody } from '../facts/row.ts';
import { facts } from '../schema/facts.ts';
import type { OpenSpace } from '../spaces.ts';
import { inPages } from './pages.ts';

/** The little of a fact that a scan reads. Its other columns would be sent and parsed for nothing. */
export interface Scanned {
  id: number;
  /** The facts that it retired. One that was never applied retired none. */
  retired: number[];
  body: FactBody;
}

type Page = { space: string; until: Date; after: number; limit: number };

const page = sqlStatement<Page, { id: string; retired: string[] | null; body: Buffer }>(
  (p) => sql`select id, case when flag is null then nullif(replaces, '{}') end as retired, body from ${facts}
    where ${inSpace(p)} and id > ${p.after} and learned_at <= ${p.until} order by id limit ${p.limit}`,
);

/** Visits every fact that a space had stored by `until`, whatever its status, oldest first. */
export async function scanFacts(space: OpenSpace, until: Instant, visit: (fact: Scanned) => void): Promise<void> {
  const { tx, ref } = space;
  const state = await space.state;
  if (!state) return;
  const pages = inPages(async (after, limit) => {
    const rows = await page(tx, { space: ref.id, until: new Date(until), after, limit });
    return rows.map(({ id, retired, body }) => ({ id: Number(id), retired: retired?.map(Number) ?? [], body }));
  });
  for await (const rows of pages) {
    for (const row of rows) visit({ id: row.id, retired: row.retired, body: openBody(state.cipher, ref.id, row) });
  }
}
