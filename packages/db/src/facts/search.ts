import type { Fact } from '@vayl/memory';
import { sql } from 'drizzle-orm';
import { type Params, sqlStatement, statement } from '../connection/statement.ts';
import { facts, postings, vectors } from '../schema/facts.ts';
import { spaces } from '../schema/spaces.ts';
import type { OpenSpace } from '../spaces.ts';
import { modelNumber, vectorBytes } from '../vectors.ts';
import { linkHash, subjectHash, termToken } from './hashes.ts';
import { factColumns, inSpace, openFacts } from './row.ts';

export interface Hit {
  id: number;
  score: number;
}

type HitRow = { id: string; score: number };
const toHits = (rows: HitRow[]): Hit[] => rows.map(({ id, score }) => ({ id: Number(id), score }));

/** A term is read from this many of its newest postings, so a common one costs no more in a large space. */
const POSTINGS_PER_TERM = 500;

const bm25 = sqlStatement<{ space: string; tokens: string[]; live: boolean; limit: number }, HitRow>(
  (p) => sql`select hit.fact as id,
      sum(ln(1 + (greatest(s.live_facts, hit.df) - hit.df + 0.5)::float8 / (hit.df + 0.5)::float8) * hit.count * 2.2::float8
        / (hit.count + 0.3::float8 + 0.9::float8 * hit.length * greatest(s.live_facts, 1) / greatest(s.live_terms, 1))) as score
    from ${spaces} s, unnest(${p.tokens}::bigint[]) term (token), lateral (
      select *, count(*) over () as df from (
        select fact, count, length from ${postings}
        where tenant = ${p.tenant} and token = term.token and space = ${p.space} and live = ${p.live}
        order by fact desc limit ${sql.raw(String(POSTINGS_PER_TERM))}) newest) hit
    where s.tenant = ${p.tenant} and s.id = ${p.space}
    group by hit.fact order by score desc, id desc limit ${p.limit}`,
);

/** The best BM25 matches among a space's live or retired facts. */
export async function keywordHits(
  { tx, ref }: OpenSpace,
  terms: string[],
  live: boolean,
  limit: number,
): Promise<Hit[]> {
  const tokens = [...new Set(terms)].map((term) => termToken(tx.tenant.keys, term));
  return tokens.length === 0 ? [] : toHits(await bm25(tx, { space: ref.id, tokens, live, limit }));
}

const nearest = sqlStatement<{ space: string; model: number; vector: Buffer; live: boolean; limit: number }, HitRow>(
  (p) => sql`select fact as id, -(embedding <#> (select ${p.vector}::vector::halfvec)) as score from ${vectors}
    where tenant = ${p.tenant} and model = ${p.model} and space = ${p.space} and live = ${p.live}
    order by score desc limit ${p.limit}`,
);

/** The facts nearest to a unit vector, with their cosine similarity. */
export async function vectorHits(
  { tx, ref }: OpenSpace,
  model: string,
  vector: Float32Array,
  live: boolean,
  limit: number,
): Promise<Hit[]> {
  return toHits(
    await nearest(tx, { space: ref.id, model: modelNumber(model), vector: vectorBytes(vector), live, limit }),
  );
}

export interface Names {
  subjects?: string[];
  values?: string[];
  entities?: string[];
}

const byName = statement((db, p: Params<Required<Names> & { space: string; limit: number }>) => {
  const ids = (column: 'subject' | 'value' | 'entity', hashes: unknown, order: string) => sql`
    select hit.id from unnest(${hashes}::bigint[]) name (hash), lateral (
      select f.id from ${facts} f
      where f.tenant = ${p.tenant} and f.space = ${p.space} and f.${sql.raw(column)} = name.hash and f.live
      order by ${sql.raw(order)} limit ${p.limit}) hit`;
  return db
    .select(factColumns)
    .from(facts)
    .where(
      inSpace(
        p,
        sql`${facts.id} = any(array(${ids('subject', p.subjects, 'f.observed_at desc')}
          union all ${ids('value', p.values, 'f.subject')} union all ${ids('entity', p.entities, 'f.id desc')}))`,
      ),
    );
});

/** Live facts under these subjects, holding these values or about these entities: up to `limit` for each name. */
export async function factsByName(
  space: OpenSpace,
  { subjects = [], values = [], entities = [] }: Names,
  limit: number,
): Promise<Fact[]> {
  if (subjects.length + values.length + entities.length === 0) return [];
  const { keys } = space.tx.tenant;
  const query = byName(space.tx, {
    space: space.ref.id,
    subjects: subjects.map((subject) => subjectHash(keys, subject)),
    values: values.map((value) => linkHash(keys, value)),
    entities: entities.map((entity) => linkHash(keys, entity)),
    limit,
  });
  return openFacts(space, query);
}
