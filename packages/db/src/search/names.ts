import type { Fact } from '@vayl/memory';
import { sql } from 'drizzle-orm';
import { type Params, statement } from '../connection/statement.ts';
import { linkHash, subjectHash } from '../facts/hashes.ts';
import { factColumns, inSpace, openFacts } from '../facts/row.ts';
import { facts } from '../schema/facts.ts';
import type { OpenSpace } from '../spaces.ts';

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
          union all ${ids('value', p.values, 'f.subject')} union all ${ids('entity', p.entities, 'f.observed_at desc')}))`,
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
