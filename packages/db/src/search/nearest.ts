import type { Hit } from '@vayl/memory';
import { type SQL, sql } from 'drizzle-orm';
import { sqlStatement } from '../connection/statement.ts';
import { vectors } from '../schema/facts.ts';
import { spaces } from '../schema/spaces.ts';
import type { OpenSpace } from '../spaces.ts';
import { modelNumber, vectorBytes } from '../vectors.ts';
import { type Reach, type ReachParams, reachParams, withinReach } from './reach.ts';

/** A unit vector, and the model that made it. */
export interface Meaning {
  model: string;
  vector: Float32Array;
}

/** Up to this many live facts, comparing every vector is the cheaper way. */
const EXACT_UP_TO = 2000;
/** Beyond it, the binary codes choose this many to compare. */
const RERANKED = 400;

const nearest = sqlStatement<
  ReachParams & { model: number; vector: Buffer; limit: number },
  { id: string; score: number }
>((p) => {
  const compare = (condition: SQL) => sql`
      select fact as id, -(embedding <#> (select ${p.vector}::vector::halfvec)) as score from ${vectors} where ${condition}`;
  const reachable = sql`model = ${p.model} and ${withinReach(p)}`;
  const small = sql`(select ${p.live} and live_facts <= ${sql.raw(String(EXACT_UP_TO))} from ${spaces}
      where tenant = ${p.tenant} and id = ${p.space})`;
  const shortlist = sql`array(select fact from ${vectors} where ${reachable}
      order by code <~> (select binary_quantize(${p.vector}::vector)) limit ${sql.raw(String(RERANKED))})`;
  return sql`${compare(sql`${small} and ${reachable}`)} union all
      ${compare(sql`not ${small} and tenant = ${p.tenant} and space = ${p.space} and fact = any(${shortlist})`)}
      order by score desc limit ${p.limit}`;
});

/** The facts nearest in meaning, with their cosine similarity. */
export async function nearestFacts(space: OpenSpace, meaning: Meaning, reach: Reach, limit: number): Promise<Hit[]> {
  const rows = await nearest(space.tx, {
    ...reachParams(space, reach),
    model: modelNumber(meaning.model),
    vector: vectorBytes(meaning.vector),
    limit,
  });
  return rows.map(({ id, score }) => ({ id: Number(id), score }));
}
