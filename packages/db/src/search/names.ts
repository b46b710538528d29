import type { Fact } from '@vayl/memory';
import { type SQL, sql } from 'drizzle-orm';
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

export type NameParams = Required<Names> & { space: string; perName: number };

export function nameParams({ tx, ref }: OpenSpace, names: Names, perName: number): NameParams {
  const { subjects = [], values = [], entities = [] } = names;
  const { keys } = tx.tenant;
  return {
    space: ref.id,
    subjects: subjects.map((subject) => subjectHash(keys, subject)),
    values: values.map((value) => linkHash(keys, value)),
    entities: entities.map((entity) => linkHash(keys, entity)),
    perName,
  };
}

/** An array of the ids of live facts under these subjects, holding these values or about these entities. */
export function idsByName(p: Params<NameParams>): SQL {
  const ids = (column: 'subject' | 'value' | 'entity', hashes: unknown, order: string) => sql`
    select hit.id from unnest(${hashes}::bigint[]) name (hash), lateral (
      select f.id from ${facts} f
      where f.tenant = ${p.tenant} and f.space = ${p.space} and f.${sql.raw(column)} = name.hash and f.live
      order by ${sql.raw(order)} limit ${p.perName}) hit`;
  return sql`array(${ids('subject', p.subjects, 'f.observed_at desc')}
    union all ${ids('value', p.values, 'f.subject')} union all ${ids('entity', p.entities, 'f.observed_at desc')})`;
}

const byName = statement((db, p: Params<NameParams>) =>
  db
    .select(factColumns)
    .from(facts)
    .where(inSpace(p, sql`${facts.id} = any(${idsByName(p)})`)),
);

export async function factsByName(space: OpenSpace, names: Names, perName: number): Promise<Fact[]> {
  const params = nameParams(space, names, perName);
  if (params.subjects.length + params.values.length + params.entities.length === 0) return [];
  return openFacts(space, byName(space.tx, params));
}
