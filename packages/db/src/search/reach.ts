import type { Metadata } from '@vayl/memory';
import { type SQL, sql } from 'drizzle-orm';
import type { Params } from '../connection/statement.ts';
import { metadataTokens } from '../facts/hashes.ts';
import { postings } from '../schema/facts.ts';
import type { OpenSpace } from '../spaces.ts';

/** The facts of a space that a search may find. */
export interface Reach {
  /** Active and flagged facts, or else retired ones. */
  live: boolean;
  filter?: Metadata | undefined;
}

export type ReachParams = { space: string; live: boolean; filter: string[] };

export function reachParams({ tx, ref }: OpenSpace, { live, filter = {} }: Reach): ReachParams {
  return { space: ref.id, live, filter: metadataTokens(tx.tenant.keys, filter) };
}

/** For a row of postings or vectors. The filter applies before any limit, so it cannot empty a full page. */
export function withinReach(p: Params<ReachParams>): SQL {
  const side = sql`tenant = ${p.tenant} and space = ${p.space} and live = ${p.live}`;
  const wanted = sql`cardinality(${p.filter}::bigint[])`;
  return sql`${side} and (${wanted} = 0 or fact in (
    select fact from ${postings} where ${side} and token = any(${p.filter}::bigint[])
    group by fact having count(*) = ${wanted}))`;
}
