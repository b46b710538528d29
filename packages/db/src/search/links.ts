import { type Fact, MOST_HOPS } from '@vayl/memory';
import { type SQL, sql } from 'drizzle-orm';
import { type Params, statement } from '../connection/statement.ts';
import { linkHash } from '../facts/hashes.ts';
import { factColumns, inSpace, openFacts } from '../facts/row.ts';
import { facts, postings } from '../schema/facts.ts';
import type { OpenSpace } from '../spaces.ts';
import { anyOfBoth } from './id-lists.ts';

/** Limits that keep a much-linked entity from pulling in the whole space. */
const FACTS_PER_ENTITY = 50;
const FACTS_PER_VALUE = 8;
const MOST_ENTITIES = 120;
const MOST_FACTS = 500;

const number = (value: number): SQL => sql.raw(String(value));

const walk = statement((db, p: Params<{ space: string; names: string[]; ids: number[]; now: Date }>) => {
  const current = (condition: SQL): SQL => sql`select f.id, f.value, f.entity from ${facts} f
    where f.tenant = ${p.tenant} and f.space = ${p.space} and ${condition} and f.live
      and f.status = 'ACTIVE' and coalesce(f.expires_at > ${p.now}, true)`;
  const newest = sql`order by 1 desc limit ${number(FACTS_PER_ENTITY)}`;
  const implied = sql`array(select fact from ${postings}
    where tenant = ${p.tenant} and token = node.name and space = ${p.space} and live ${newest})`;
  const about = sql`(${current(sql`f.entity = node.name`)} order by f.observed_at desc limit ${number(FACTS_PER_ENTITY)}) union all ${current(sql`f.id = any(${implied})`)}`;
  const holding = sql`${current(sql`f.value = node.name and f.entity is not null`)} order by f.subject limit ${number(FACTS_PER_VALUE)}`;
  // Breadth first, so a limit drops the far end. A value that many hold leads anywhere, so only near ones are followed back.
  const reached = sql`with recursive node (name, hops) as (
      select unnest(${p.names}::bigint[]), 0
      union select seed.value, 1 from (${current(sql`f.id = any(${p.ids}::bigint[])`)}) seed
      union select next.name, node.hops + 1 from node, lateral (
        select value as name from (${about}) forward
        union all select entity from (${holding}) backward where node.hops = 0) next
      where node.hops < ${number(MOST_HOPS - 1)})
    select link.id from (select * from node limit cardinality(${p.names}::bigint[]) + ${number(MOST_ENTITIES)}) node, lateral (
      select id from (${about}) forward union all select id from (${holding}) backward where node.hops <= 1) link
    limit ${number(MOST_FACTS)}`;
  return db
    .select(factColumns)
    .from(facts)
    .where(inSpace(p, sql`${facts.id} = ${anyOfBoth(p.ids, sql`array(${reached})`)}`));
});

/** The facts with these ids, and the current facts that links lead to from them and from these names. */
export function linkedFacts(space: OpenSpace, names: string[], ids: number[]): Promise<Fact[]> {
  const { keys, now } = space.tx.tenant;
  const hashes = [...new Set(names.map((name) => linkHash(keys, name)))];
  return openFacts(space, walk(space.tx, { space: space.ref.id, names: hashes, ids, now: new Date(now) }));
}
