import type { Fact } from '@vayl/memory';
import { sql } from 'drizzle-orm';
import { type Params, statement } from '../connection/statement.ts';
import { categoryToken, subjectHash } from '../facts/hashes.ts';
import { factColumns, inSpace, openFacts } from '../facts/row.ts';
import { facts, postings } from '../schema/facts.ts';
import type { OpenSpace } from '../spaces.ts';

const inCategories = statement(
  (db, p: Params<{ space: string; tokens: string[]; subjects: string[]; now: Date; limit: number }>) =>
    db
      .select(factColumns)
      .from(facts)
      .where(
        inSpace(
          p,
          sql`${facts.id} = any(array(
            select fact from ${postings}
            where tenant = ${p.tenant} and token = any(${p.tokens}::bigint[]) and space = ${p.space} and live
            union all select hit.id from unnest(${p.subjects}::bigint[]) slot (subject), lateral (
              select f.id from ${facts} f
              where f.tenant = ${p.tenant} and f.space = ${p.space} and f.subject = slot.subject and f.live
              order by f.observed_at) hit))`,
          sql`${facts.status} = 'ACTIVE' and coalesce(${facts.expiresAt} > ${p.now}, true)`,
        ),
      )
      .limit(p.limit),
);

/** Current facts that were written under one of these categories, or that have one of these subjects. */
export function factsInCategories(
  space: OpenSpace,
  { categories, subjects }: { categories: string[]; subjects: string[] },
  limit: number,
): Promise<Fact[]> {
  const { keys, now } = space.tx.tenant;
  const query = inCategories(space.tx, {
    space: space.ref.id,
    tokens: categories.map((category) => categoryToken(keys, category)),
    subjects: subjects.map((subject) => subjectHash(keys, subject)),
    now: new Date(now),
    limit,
  });
  return openFacts(space, query);
}
