import type { Fact } from '@vayl/memory';
import { desc, eq, sql } from 'drizzle-orm';
import { type Params, statement } from '../connection/statement.ts';
import { facts } from '../schema/facts.ts';
import type { OpenSpace } from '../spaces.ts';
import { subjectHash } from './hashes.ts';
import { factColumns, inSpace, openFacts } from './row.ts';

type InSpace = { space: string };

const byIds = statement((db, p: Params<InSpace & { ids: number[] }>) =>
  db
    .select(factColumns)
    .from(facts)
    .where(inSpace(p, sql`${facts.id} = any(${p.ids}::bigint[])`)),
);

export async function factsByIds(space: OpenSpace, ids: number[]): Promise<Fact[]> {
  return ids.length === 0 ? [] : openFacts(space, byIds(space.tx, { space: space.ref.id, ids }));
}

const bySubject = statement((db, p: Params<InSpace & { subject: string; live: boolean; limit: number }>) =>
  db
    .select(factColumns)
    .from(facts)
    .where(inSpace(p, eq(facts.subject, p.subject), eq(facts.live, p.live)))
    .orderBy(desc(facts.observedAt))
    .limit(p.limit),
);

/** A subject's most recently stated facts in every scope: up to `limit` live ones, and for 'all' as many retired. */
export async function factsOfSubject(
  space: OpenSpace,
  subject: string,
  which: 'live' | 'all',
  limit: number,
): Promise<Fact[]> {
  const params = { space: space.ref.id, subject: subjectHash(space.tx.tenant.keys, subject), limit };
  const sides = (which === 'all' ? [true, false] : [true]).map((live) => bySubject(space.tx, { ...params, live }));
  return openFacts(
    space,
    Promise.all(sides).then((rows) => rows.flat()),
  );
}
