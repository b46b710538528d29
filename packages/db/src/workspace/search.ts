import type { Fact } from '@vayl/memory';
import { type SQL, type SQLWrapper, sql } from 'drizzle-orm';
import type { Transaction } from '../connection/transaction.ts';
import { categoryToken, termToken } from '../facts/hashes.ts';
import { factsByIds } from '../facts/load.ts';
import { facts, postings, vectors } from '../schema/facts.ts';
import type { SpaceRef } from '../spaces.ts';
import { modelNumber, vectorBytes } from '../vectors.ts';
import { type Listing, openRows, within } from './reach.ts';

/** A token is read from this many postings at most, so a common word costs no more in a large tenant. */
const POSTINGS_PER_TOKEN = 5000;
/** How many of the best keyword matches are scored in full. */
const CANDIDATES = 300;
/** Up to this many facts within reach are also searched by meaning alone. */
const SMALL_REACH = 2000;

export interface FactQuery extends Omit<Listing, 'limit'> {
  terms: string[];
  /** Only facts in one of these categories. */
  categories: string[];
  meaning: { model: string; vector: Float32Array } | null;
}

/** A current fact that a search found. Nothing has been decrypted yet. */
export interface Match {
  space: string;
  id: number;
  conversation: string | null;
  /** The share of the query's weight that the fact holds, from 0 to 1. Rare words weigh more. */
  keywords: number;
  similarity: number | null;
}

export interface Matches {
  matches: Match[];
  /** Every token was too common to be read in full, so better matches may exist. */
  sampled: boolean;
}

export function termTokens(tx: Transaction, terms: string[]): string[] {
  return [...new Set(terms)].map((term) => termToken(tx.tenant.keys, term));
}

const bigints = (values: string[]): SQL => sql`${sql.param(values)}::bigint[]`;

/** Whether a column of tokens holds one of the terms. With no terms, every row does. */
export function mentions(tx: Transaction, tokens: SQLWrapper, terms: string[]): SQL {
  return terms.length === 0 ? sql`true` : sql`${tokens} && ${bigints(termTokens(tx, terms))}`;
}

/** Finds current facts across spaces through the keyword postings. Best keyword match first, then newest. */
export async function matchFacts(tx: Transaction, query: FactQuery): Promise<Matches> {
  const { id: tenant, keys, now } = tx.tenant;
  const { reach, meaning } = query;
  const words = bigints(termTokens(tx, query.terms));
  const categories = bigints(query.categories.map((category) => categoryToken(keys, category)));
  const cap = sql.raw(String(POSTINGS_PER_TOKEN));
  const model = meaning ? modelNumber(meaning.model) : -1;
  const asked = sql`(select ${meaning && vectorBytes(meaning.vector)}::vector::halfvec)`;
  const similarity = sql`(select -(embedding <#> ${asked}) from ${vectors} v
    where v.tenant = ${tenant} and v.space = c.space and v.fact = c.fact and v.model = ${model}
      and length(v.code) = ${meaning?.vector.length ?? 0})`;

  // Tested once, before all else: a category that nobody in reach uses costs one lookup.
  const inUse = sql`exists (select from ${postings} where ${within(tx, postings, reach)} and token = any(${categories}) and live)`;

  const { rows } = await tx.db.execute<Omit<Match, 'id'> & { id: string; sampled: boolean | null }>(sql`
    with hit as materialized (
      select token, posting.*, ln(1 + ${cap}::float8 / posting.df) as weight
      from unnest(${words} || ${categories}) wanted (token), lateral (
        select *, count(*) over () as df from (
          select space, fact, length from ${postings}
          where ${within(tx, postings, reach)} and token = wanted.token and live limit ${cap}) some_postings) posting),
    term as materialized (select distinct token, weight from hit where token = any(${words})),
    embedded as materialized (
      select space, fact from ${vectors}
      where ${within(tx, vectors, reach)} and model = ${model} and live limit ${SMALL_REACH + 1}),
    candidate as (
      (select space, fact from hit group by space, fact
        order by bool_or(token = any(${categories})) desc, sum(weight) desc, fact desc limit ${CANDIDATES})
      union
      (select space, fact from embedded c where (select count(*) from embedded) <= ${SMALL_REACH}
        order by ${similarity} desc limit 50))
    select c.space, c.fact as id, f.conversation, (select min(df) >= ${cap} from hit) as sampled,
      coalesce((select sum(weight) filter (where token = any(f.tokens)) / sum(weight) from term), 0) as keywords,
      ${similarity} as similarity
    from candidate c, lateral (
      select conversation, tokens from ${facts}
      where tenant = ${tenant} and space = c.space and id = c.fact and status = 'ACTIVE'
        and (expires_at is null or expires_at > ${new Date(now)}) and learned_at >= ${new Date(query.since)}
        and (${query.categories.length === 0} or tokens && ${categories}) limit 1) f
    where ${query.categories.length === 0 ? sql`true` : inUse}
    order by keywords desc, c.fact desc`);
  return {
    matches: rows.map(({ sampled: _, ...row }) => ({ ...row, id: Number(row.id) })),
    sampled: rows[0]?.sampled === true,
  };
}

export type Placed<Record> = Record & { ref: SpaceRef };

/** Decrypts the facts that these rows point to, and no others. */
export function openMatches<Row extends { space: string; id: number }>(
  tx: Transaction,
  rows: Row[],
): Promise<Placed<Row & { fact: Fact }>[]> {
  return openRows(tx, rows, async (row, { space }) => {
    const [fact] = await factsByIds(space, [row.id]);
    return fact && { ...row, fact, ref: space.ref };
  });
}
