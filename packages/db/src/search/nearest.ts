import type { Hit } from '@vayl/memory';
import { sql } from 'drizzle-orm';
import { sqlStatement } from '../connection/statement.ts';
import { vectors } from '../schema/facts.ts';
import type { OpenSpace } from '../spaces.ts';
import { modelNumber, vectorBytes } from '../vectors.ts';
import { type Reach, type ReachParams, reachParams, withinReach } from './reach.ts';

/** A unit vector, and the model that made it. */
export interface Meaning {
  model: string;
  vector: Float32Array;
}

/** The binary codes choose this many facts, whose vectors are then compared. In a smaller space that is all of them. */
const COMPARED = 300;
const NEWEST = 2000;

type Asking = ReachParams & { model: number; vector: Buffer; limit: number };

/** `among` bounds the facts whose codes are read. */
const nearestAmong = (among: string, compared: number) =>
  sqlStatement<Asking, { id: string; score: number }>(
    (p) => sql`with asked as materialized (
        select v::halfvec as vector, binary_quantize(v) as code from (select ${p.vector}::vector) given (v))
      select fact as id, -(embedding <#> (select vector from asked)) as score from ${vectors}
      where tenant = ${p.tenant} and space = ${p.space} and fact = any(array(
        select fact from (
          select fact, code from ${vectors} where model = ${p.model} and ${withinReach(p)}
            and length(code) = (select length(code) from asked) ${sql.raw(among)}) coded
        order by code <~> (select code from asked) limit ${sql.raw(String(compared))}))
      order by score desc limit ${p.limit}`,
  );

const STATEMENTS = {
  all: nearestAmong('', COMPARED),
  newest: nearestAmong(`order by fact desc limit ${NEWEST}`, COMPARED / 3),
};

/**
 * The facts nearest in meaning, with their cosine similarity. Looking among the newest costs the same in any space.
 * A server may serve another model under the same name, and pgvector refuses to compare vectors of two lengths, so
 * those of another length are passed over.
 */
export async function nearestFacts(
  space: OpenSpace,
  meaning: Meaning,
  reach: Reach,
  limit: number,
  among: keyof typeof STATEMENTS = 'all',
): Promise<Hit[]> {
  const rows = await STATEMENTS[among](space.tx, {
    ...reachParams(space, reach),
    model: modelNumber(meaning.model),
    vector: vectorBytes(meaning.vector),
    limit,
  });
  return rows.map(({ id, score }) => ({ id: Number(id), score }));
}
