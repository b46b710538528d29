import type { Fact } from '@vayl/memory';
import { type SQL, sql } from 'drizzle-orm';
import { type Params, statement } from '../connection/statement.ts';
import { facts, postings } from '../schema/facts.ts';
import type { OpenSpace } from '../spaces.ts';
import { subjectHash } from './hashes.ts';
import { factColumns, inSpace, openFacts } from './row.ts';

type Around = { space: string; subjects: string[]; ids: number[]; live: number };

const around = statement((db, p: Params<Around>) => {
  const here = sql`tenant = ${p.tenant} and space = ${p.space}`;
  const newest = (
    live: SQL,
    limit: unknown,
  ) => sql`select hit.id from unnest(${p.subjects}::bigint[]) s (hash), lateral (
    select id from ${facts} where ${here} and subject = s.hash and ${live} order by observed_at desc limit ${limit}) hit`;
  // Among a fact's tokens are the ids of the older facts that it may replace. The rest are spread over 64 bits.
  return db
    .select(factColumns)
    .from(facts)
    .where(
      inSpace(
        p,
        sql`${facts.id} = any((select judged || array(
            select token from ${facts}, unnest(tokens) token where ${here} and id = any(judged) and token between 1 and ${sql.raw(String(Number.MAX_SAFE_INTEGER))}
            union all select fact from ${postings} where ${here} and token = any(judged) and live
            union all select id from ${facts} where ${here} and status = 'FLAGGED_CONFLICT'
              and (subject = any(${p.subjects}::bigint[]) or replaces && judged)
            union all ${newest(sql`live and flag is null`, sql`20`)}
            union all ${newest(sql`not live and flag is null`, sql`20`)})
          from (select ${p.ids}::bigint[] || array(${newest(sql`live`, p.live)}) as judged offset 0) given)::bigint[])`,
      ),
    );
});

/**
 * What judging some facts needs: themselves as they are now, the facts that they may replace or that may replace
 * them, the changes that wait on them, and the waiting and latest facts of these subjects. The facts to judge are
 * those with these ids, and up to `live` live ones of each subject.
 */
export function factsAround(
  space: OpenSpace,
  subjects: string[],
  { ids = [], live = 0 }: { ids?: number[]; live?: number },
): Promise<Fact[]> {
  const hashes = subjects.map((subject) => subjectHash(space.tx.tenant.keys, subject));
  return openFacts(space, around(space.tx, { space: space.ref.id, subjects: hashes, ids, live }));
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
