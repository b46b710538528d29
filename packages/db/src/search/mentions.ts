import type { Fact } from '@vayl/memory';
import { sql } from 'drizzle-orm';
import { type Params, statement } from '../connection/statement.ts';
import { termToken } from '../facts/hashes.ts';
import { factColumns, inSpace, openFacts } from '../facts/row.ts';
import { facts, postings } from '../schema/facts.ts';
import type { OpenSpace } from '../spaces.ts';

/** Decrypting more than this would cost as much as a search. */
const MOST = 32;

const mentioning = statement((db, p: Params<{ space: string; tokens: string[]; latest: string | null }>) => {
  const here = sql`tenant = ${p.tenant} and space = ${p.space}`;
  const few = sql.raw(`limit ${MOST + 1}`);
  const under = (tokens: unknown) => sql`select hit.fact from unnest(${tokens}::bigint[]) asked (token), lateral (
    select fact from ${postings} where ${here} and token = asked.token and live ${few}) hit`;
  return db
    .select(factColumns)
    .from(facts)
    .where(
      inSpace(
        p,
        sql`${facts.id} = any((
          select found || array(${under(sql`found`)}) || array(
            select id from ${facts} where ${here} and status = 'FLAGGED_CONFLICT' ${few}) || array(
            select fact from ${postings} where ${here} and token = ${p.latest} and live order by fact desc limit 1)
          from (select array(${under(p.tokens)}) as found offset 0) hits)::bigint[])`,
      ),
    )
    .limit(MOST + 1);
});

/**
 * Every live fact that holds one of these terms, those that may replace them, all the changes that wait in the space,
 * and the newest fact that holds the term `latest`. It is null if they are too many. The work does not grow with the space.
 */
export async function factsMentioning(space: OpenSpace, terms: string[], latest?: string): Promise<Fact[] | null> {
  const { keys } = space.tx.tenant;
  const tokens = terms.map((term) => termToken(keys, term));
  const rows = await mentioning(space.tx, {
    space: space.ref.id,
    tokens,
    latest: latest ? termToken(keys, latest) : null,
  });
  return rows.length > MOST ? null : openFacts(space, Promise.resolve(rows));
}
