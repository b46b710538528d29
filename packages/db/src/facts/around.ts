import type { Fact } from '@vayl/memory';
import { sql } from 'drizzle-orm';
import { type Params, statement } from '../connection/statement.ts';
import { facts, postings } from '../schema/facts.ts';
import type { OpenSpace } from '../spaces.ts';
import { subjectHash } from './hashes.ts';
import { factColumns, inSpace, openFacts } from './row.ts';

type Around = { space: string; subjects: string[]; ids: number[]; linked: number[] };

const around = statement((db, p: Params<Around>) => {
  const here = sql`tenant = ${p.tenant} and space = ${p.space}`;
  return db
    .select(factColumns)
    .from(facts)
    .where(
      inSpace(
        p,
        sql`${facts.id} = any(${p.ids}::bigint[] || ${p.linked}::bigint[] || array(
          select id from ${facts} where ${here} and status = 'FLAGGED_CONFLICT'
            and (subject = any(${p.subjects}::bigint[]) or replaces && ${p.ids}::bigint[])
          union all
          select fact from ${postings} where ${here} and token = any(${p.ids}::bigint[]) and live
          union all
          select latest.id from unnest(${p.subjects}::bigint[]) s (hash), unnest(array[true, false]) side (is_live), lateral (
            select id from ${facts} where ${here} and subject = s.hash and live = side.is_live and flag is null
            order by observed_at desc limit 20) latest))`,
      ),
    );
});

/**
 * What judging some facts needs: themselves as they are now, the facts that they may replace or that may replace
 * them, the changes that wait on them, and the waiting and latest facts of these subjects.
 */
export function factsAround(space: OpenSpace, judged: Fact[], subjects: string[]): Promise<Fact[]> {
  const { keys } = space.tx.tenant;
  const query = around(space.tx, {
    space: space.ref.id,
    subjects: subjects.map((subject) => subjectHash(keys, subject)),
    ids: judged.map(({ id }) => id),
    linked: judged.flatMap((fact) => fact.mayReplace),
  });
  return openFacts(space, query);
}

const waitingWith = statement((db, p: Params<{ space: string; id: number }>) =>
  db
    .select(factColumns)
    .from(facts)
    .where(
      inSpace(
        p,
        sql`${facts.status} = 'FLAGGED_CONFLICT' and ${facts.messageId} = (
          select f.message_id from ${facts} f where f.tenant = ${p.tenant} and f.space = ${p.space} and f.id = ${p.id})`,
      ),
    ),
);

/** The changes that still wait from the message that made this fact. */
export function factsWaitingWith(space: OpenSpace, id: number): Promise<Fact[]> {
  return openFacts(space, waitingWith(space.tx, { space: space.ref.id, id }));
}
