import type { Fact, Metadata, Place } from '@vayl/memory';
import { sql } from 'drizzle-orm';
import { type Params, statement } from '../connection/statement.ts';
import { metadataTokens } from '../facts/hashes.ts';
import { factColumns, inSpace, openFact } from '../facts/row.ts';
import { facts, postings } from '../schema/facts.ts';
import type { OpenSpace } from '../spaces.ts';
import { idsByName, type NameParams, type Names, nameParams } from './names.ts';

/** Only the best matches bring their neighbouring turns along. */
const WITH_NEIGHBOURS = 8;
const FACTS_PER_NAME = 30;

const load = statement((db, p: Params<NameParams & { ids: number[]; best: number[]; filter: string[] }>) => {
  const turns = (of: string, side: '<' | '>', limit: number) => sql`
    select n.id from ${facts} n
    where n.tenant = ${p.tenant} and n.space = ${p.space} and n.conversation = ${sql.raw(`${of}.conversation and (n.message_id, n.id) ${side} (${of}.message_id, ${of}.id)`)}
    order by ${sql.raw(`${side === '<' ? 'n.message_id desc, n.id desc' : 'n.message_id, n.id'} limit ${limit}`)}`;
  // The offset keeps the planner from reading every conversation in order to find these few ids.
  const neighbours = sql`select near.id from (
      select id, message_id, conversation from ${facts} where tenant = ${p.tenant} and space = ${p.space} and id = any(${p.best}::bigint[])
      offset 0) f,
    lateral ((${turns('f', '<', 1)}) union all (${turns('f', '>', 2)})) near where f.conversation is not null`;
  const wanted = sql`select found || array(${neighbours} union all
      select fact from ${postings} where tenant = ${p.tenant} and token = any(found) and space = ${p.space} and live)
    from (select ${p.ids}::bigint[] || ${idsByName(p)} as found offset 0) hits`;
  return db
    .select({
      ...factColumns,
      named: sql<boolean>`facts.live and (facts.subject = any(${p.subjects}::bigint[]) or facts.entity = any(${p.entities}::bigint[])) is true`,
      conversation: facts.conversation,
      before: sql<
        string[] | null
      >`case when facts.kind = 'note' and facts.conversation is not null then array(${turns('facts', '<', 2)}) end`,
    })
    .from(facts)
    .where(inSpace(p, sql`${facts.id} = any((${wanted})::bigint[])`, sql`${facts.tokens} @> ${p.filter}::bigint[]`));
});

/** The facts with these ids, best first, or these names. With them come those that may replace one, and the turns around the best. */
export async function candidateFacts(
  space: OpenSpace,
  ids: number[],
  names: Omit<Names, 'values'>,
  filter: Metadata = {},
): Promise<{ fact: Fact; named: boolean; place: Place | null }[]> {
  const [{ tx, ref }, state] = [space, await space.state];
  if (!state || ids.length === 0) return [];
  const best = ids.slice(0, WITH_NEIGHBOURS);
  const rows = await load(tx, {
    ...nameParams(space, names, FACTS_PER_NAME),
    ids,
    best,
    filter: metadataTokens(tx.tenant.keys, filter),
  });
  return rows.map((row) => {
    const { named, conversation, before } = row;
    const place = conversation !== null && before !== null ? { conversation, before: before.map(Number) } : null;
    return { fact: openFact(state.cipher, ref.id, row), named, place };
  });
}
