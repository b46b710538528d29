import { type Matches, matchTerms } from '@vayl/memory';
import { sql } from 'drizzle-orm';
import { sqlStatement } from '../connection/statement.ts';
import { termToken } from '../facts/hashes.ts';
import { postings } from '../schema/facts.ts';
import type { OpenSpace } from '../spaces.ts';
import { type Reach, type ReachParams, reachParams, withinReach } from './reach.ts';

/** A term is read from this many of its newest postings, so a common one costs no more in a large space. */
const POSTINGS_PER_TERM = 500;
const MOST_TERMS = 200;

const read = sqlStatement<ReachParams & { tokens: string[] }, { found: string | null }>(
  (p) => sql`select (
      select string_agg(fact::text || ',' || count::text || ',' || length::text, ',') from (
        select fact, count, length from ${postings} where token = term.token and ${withinReach(p)}
        order by fact desc limit ${sql.raw(String(POSTINGS_PER_TERM))}) newest) as found
    from unnest(${p.tokens}::bigint[]) term (token)`,
);

/** The facts that hold any of these terms, scored by BM25. Nothing is decrypted. */
export async function keywordMatches(space: OpenSpace, terms: string[], reach: Reach): Promise<Matches> {
  const asked = [...new Set(terms)].slice(0, MOST_TERMS);
  const tokens = asked.map((term) => termToken(space.tx.tenant.keys, term));
  const [state, rows] = await Promise.all([
    space.state,
    asked.length > 0 ? read(space.tx, { ...reachParams(space, reach), tokens }) : [],
  ]);
  return matchTerms(
    asked.map((term, i) => ({ term, postings: JSON.parse(`[${rows[i]?.found ?? ''}]`) })),
    { facts: state?.liveFacts ?? 0, terms: state?.liveTerms ?? 0 },
  );
}
