import type { Hit } from '@vayl/memory';
import { type SQL, sql } from 'drizzle-orm';
import { type Params, sqlStatement } from '../connection/statement.ts';
import { vectors } from '../schema/facts.ts';
import type { OpenSpace } from '../spaces.ts';
import { modelNumber, vectorBytes } from '../vectors.ts';
import { closestCodes } from './codes/closest.ts';
import { ORIGIN } from './codes/copy.ts';
import { anyOfBoth } from './id-lists.ts';
import { type Reach, type ReachParams, reachParams, withinReach } from './reach.ts';

/** A unit vector, and the model that made it. */
export interface Meaning {
  model: string;
  vector: Float32Array;
}

/** Postgres chooses this many facts by their codes, whose vectors are then compared. In a smaller space that is all. */
const COMPARED = 300;
/** The same for a copy of the codes, which chooses better. */
const SUGGESTED = 200;
/** With fewer of those still live, too much has been retired since the copy was made. */
const LEAST_LIVE = 0.75;
const NEWEST = 2000;

type Asking = ReachParams & { model: number; vector: Buffer; limit: number };
type Since = { suggested: number[]; written: number; origin: string };
type Row = { id: string; score: number };

const asked = (p: Params<Asking>): SQL => sql`asked as materialized (
  select v::halfvec as vector, binary_quantize(v) as code from (select ${p.vector}::vector) given (v))`;

/** A server may serve another model under the same name, and pgvector refuses to compare vectors of two lengths. */
const comparable = sql`length(code) = (select length(code) from asked)`;
const similarity = sql`-(embedding <#> (select vector from asked))`;

const codes = (p: Params<Asking>, rest: SQL): SQL =>
  sql`select fact, code from ${vectors} where model = ${p.model} and ${withinReach(p)} and ${comparable} ${rest}`;

const closest = (among: SQL, count: number): SQL =>
  sql`array(select fact from (${among}) coded order by code <~> (select code from asked) limit ${sql.raw(String(count))})`;

const scan = (rest: SQL, compared: number) =>
  sqlStatement<Asking, Row>(
    (p) => sql`with ${asked(p)} select fact as id, ${similarity} as score from ${vectors}
      where tenant = ${p.tenant} and space = ${p.space} and fact = any(${closest(codes(p, rest), compared)})
      order by score desc limit ${p.limit}`,
  );

const scanAll = scan(sql``, COMPARED);
const scanNewest = scan(sql`order by written desc limit ${sql.raw(String(NEWEST))}`, COMPARED / 3);

const scanSince = sqlStatement<Asking & Since, Row & { kept: number; scanned: number }>((p) => {
  const later = codes(p, sql`and written > ${p.written}`);
  // `is true` keeps the planner from the index of codes, where it would read the whole space.
  return sql`with ${asked(p)} select id, score, (count(*) filter (where copied) over ())::int as kept,
      (select count(*) from (${later}) later)::int as scanned
    from (select fact as id, ${similarity} as score, written <= ${p.written} as copied from ${vectors}
      where tenant = ${p.tenant} and space = ${p.space} and fact = ${anyOfBoth(p.suggested, closest(later, COMPARED))}
        and (live and model = ${p.model} and ${comparable}) is true and ${ORIGIN} = ${p.origin}
      offset 0) compared
    order by score desc limit ${p.limit}`;
});

function asking(space: OpenSpace, { model, vector }: Meaning, reach: Reach, limit: number): Asking {
  return { ...reachParams(space, reach), model: modelNumber(model), vector: vectorBytes(vector), limit };
}

const toHits = (rows: Row[]): Hit[] => rows.map(({ id, score }) => ({ id: Number(id), score }));

/**
 * The facts nearest in meaning, with their cosine similarity. Call it as a read begins, so that no copy of the codes
 * is later than what the read sees.
 */
export async function nearestFacts(space: OpenSpace, meaning: Meaning, reach: Reach, limit: number): Promise<Hit[]> {
  const params = asking(space, meaning, reach, limit);
  if (!params.live || params.filter.length > 0) return toHits(await scanAll(space.tx, params));

  const { tenant } = space.tx;
  const coded = { space: params.space, model: params.model, dimensions: meaning.vector.length };
  const afterScan = async (codes?: number): Promise<void> => {
    const liveFacts = (await space.state)?.liveFacts ?? 0;
    tenant.codes.afterScan(tenant, coded, { codes: codes ?? liveFacts, liveFacts });
  };
  const copy = tenant.codes.copyOf(tenant, coded);
  if (copy) {
    const suggested = closestCodes(copy.table, meaning.vector, SUGGESTED);
    const rows = await scanSince(space.tx, { ...params, suggested, written: copy.written, origin: copy.origin });
    if (rows[0] && rows[0].kept >= suggested.length * LEAST_LIVE) {
      await afterScan(rows[0].scanned);
      return toHits(rows);
    }
  }
  const rows = await scanAll(space.tx, params);
  if (rows.length > 0) await afterScan();
  return toHits(rows);
}

/** The same among the latest live facts, which costs as much in any space. */
export async function nearestOfNewest(space: OpenSpace, meaning: Meaning, limit: number): Promise<Hit[]> {
  return toHits(await scanNewest(space.tx, asking(space, meaning, { live: true }, limit)));
}
