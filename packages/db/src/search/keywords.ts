import { bestHits, bm25, DAY, type Hit, type Period, type Postings } from '@vayl/memory';
import { sql } from 'drizzle-orm';
import { sqlStatement } from '../connection/statement.ts';
import { dayToken, termToken } from '../facts/hashes.ts';
import { postings } from '../schema/facts.ts';
import type { OpenSpace } from '../spaces.ts';
import { type Reach, type ReachParams, reachParams, withinReach } from './reach.ts';

/** A token is read from this many of its newest postings, so a common one costs no more in a large space. */
const POSTINGS_PER_TOKEN = 500;
const MOST_TERMS = 200;
const MOST_DAYS = 45;

const read = sqlStatement<ReachParams & { tokens: string[] }, { found: string }>(
  (p) => sql`select string_agg(coalesce((
      select string_agg(fact::text || ',' || count::text || ',' || length::text, ',') from (
        select fact, count, length from ${postings} where token = term.token and ${withinReach(p)}
        order by fact desc limit ${sql.raw(String(POSTINGS_PER_TOKEN))}) newest), ''), '],[' order by position) as found
    from unnest(${p.tokens}::bigint[]) with ordinality term (token, position)`,
);

async function postingsOf(space: OpenSpace, tokens: string[], reach: Reach): Promise<number[][]> {
  if (tokens.length === 0) return [];
  const [row] = await read(space.tx, { ...reachParams(space, reach), tokens });
  return JSON.parse(`[[${row?.found ?? ''}]]`);
}

/** Which facts hold each of these terms, on one or both sides of a space. Nothing is decrypted. */
export async function termPostings(space: OpenSpace, terms: string[], reaches: Reach[]): Promise<Postings> {
  const asked = [...new Set(terms)];
  const tokens = asked.map((term) => termToken(space.tx.tenant.keys, term));
  const [state, ...sides] = await Promise.all([
    space.state,
    ...reaches.map((reach) => postingsOf(space, tokens, reach)),
  ]);
  const byTerm = new Map(
    asked.map((term, at) => [term, ([] as number[]).concat(...sides.map((side) => side[at] ?? []))]),
  );
  return {
    byTerm,
    cut: new Set(asked.filter((_, at) => sides.some((side) => side[at]?.length === POSTINGS_PER_TOKEN * 3))),
    facts: state?.liveFacts ?? 0,
    terms: state?.liveTerms ?? 0,
  };
}

/** The best BM25 matches among a space's live facts. */
export async function keywordHits(space: OpenSpace, terms: string[], limit: number): Promise<Hit[]> {
  const asked = [...new Set(terms)].slice(0, MOST_TERMS);
  const found = await termPostings(space, asked, [{ live: true }]);
  return bestHits(
    bm25(
      asked.map((term) => [[term, 1]]),
      found,
    ),
    limit,
  );
}

/** The ids of the events and notes of a period. One of many weeks singles nothing out, and gives none. */
export async function factsDuring(space: OpenSpace, { from, to }: Period, reach: Reach): Promise<number[]> {
  const days = Math.ceil((to - from) / DAY);
  const tokens = Array.from({ length: days > MOST_DAYS ? 0 : days }, (_, day) =>
    dayToken(space.tx.tenant.keys, from + day * DAY),
  );
  return (await postingsOf(space, tokens, reach)).flatMap((list) => list.filter((_, at) => at % 3 === 0));
}
