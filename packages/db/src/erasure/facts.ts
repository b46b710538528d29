import { type Fact, shownValue, statusAt } from '@vayl/memory';
import { and, eq, gt, isNull, lt, type SQL, sql } from 'drizzle-orm';
import { subjectHash } from '../facts/hashes.ts';
import { factColumns, openFacts } from '../facts/row.ts';
import { facts, postings, vectors } from '../schema/facts.ts';
import { type LockedSpace, type OpenSpace, tally } from '../spaces.ts';
import { scrubOtherFacts } from './subject.ts';
import type { Age, UserData } from './user-data.ts';

const within = ({ tx, ref }: OpenSpace, ...conditions: (SQL | undefined)[]) =>
  and(eq(facts.tenant, tx.tenant.id), eq(facts.space, ref.id), ...conditions);

function factsAfter(space: OpenSpace, after: number, limit: number): Promise<Fact[]> {
  const query = space.tx.db
    .select(factColumns)
    .from(facts)
    .where(within(space, gt(facts.id, after)));
  return openFacts(space, query.orderBy(facts.id).limit(limit).execute());
}

/** The facts that are stored under this very key. */
export function factsUnder(space: OpenSpace, subject: string): Promise<Fact[]> {
  const query = space.tx.db.select(factColumns).from(facts);
  return openFacts(
    space,
    query.where(within(space, eq(facts.subject, subjectHash(space.tx.tenant.keys, subject)))).execute(),
  );
}

/** Small enough that no statement nears the database's timeout, however large the space. */
const DELETED_AT_ONCE = 2000;

/** Removes facts with their postings and vectors, and takes them out of the space's tallies. */
async function deleteFacts(space: LockedSpace, condition?: SQL, after = 0): Promise<number> {
  const { tx, ref } = space;
  // `is true` keeps the test of ids a hash lookup. As a join, it can be planned as a scan of the tenant's postings.
  const { rows } = await tx.db.execute<{ removed: number; live: number; terms: number; last: string }>(sql`
    with batch as (
        select id from ${facts} where ${within(space, condition, gt(facts.id, after))} order by id limit ${DELETED_AT_ONCE}),
      gone as (
        delete from ${facts} where ${within(space)} and id = any(array(select id from batch)) returning id, tokens, live, removal),
      unindexed as (
        delete from ${postings}
        where tenant = ${tx.tenant.id} and token = any(array(select distinct unnest(tokens) from gone)) and space = ${ref.id}
          and fact between ${after} and (select max(id) from gone) and (fact in (select id from gone)) is true
        returning fact, length, live),
      unembedded as (
        delete from ${vectors} where tenant = ${tx.tenant.id} and space = ${ref.id} and fact = any(array(select id from gone)))
    select count(*)::integer as removed, max(id) as last, (count(*) filter (where live and not removal))::integer as live,
      (select coalesce(sum(length), 0) from (select distinct fact, length from unindexed where live) lengths)::integer as terms
    from gone`);
  const { removed = 0, live = 0, terms = 0, last } = rows[0] ?? {};
  if (live > 0) tally.send(tx, { id: ref.id, liveFacts: -live, liveTerms: -terms, lastFact: 0, lastMessage: 0 });
  return removed < DELETED_AT_ONCE ? removed : removed + (await deleteFacts(space, condition, Number(last)));
}

function olderThan({ before, reach }: Age): SQL | undefined {
  if (reach === 'stored') return lt(facts.learnedAt, before);
  // History ages from when it stopped holding, so a long-standing value that changed yesterday is kept.
  const ended = sql`not ${facts.live} and least(${facts.validTo}, ${facts.retiredAt}) < ${new Date(before)}`;
  return and(lt(facts.observedAt, before), reach === 'history' ? ended : sql`(${facts.live} or ${ended})`);
}

/** Active and waiting facts. */
export function countCurrentFacts(space: OpenSpace): Promise<number> {
  return space.tx.db.$count(facts, within(space, isNull(facts.retiredAt)));
}

const time = (instant: number | null): Date | null => (instant === null ? null : new Date(instant));

function exported(fact: Fact, now: number) {
  const { id, subject, scope, kind, entity, statement, confidence, source, principal, metadata, flag, replaces } = fact;
  return {
    id,
    subject,
    value: shownValue(fact),
    status: statusAt(fact, now),
    scope,
    kind,
    entity,
    statement,
    confidence,
    source,
    principal,
    metadata,
    flag,
    replaces,
    list: fact.list,
    may_replace: fact.mayReplace,
    review: fact.review ? { ...fact.review, at: time(fact.review.at) } : null,
    message_id: fact.messageId,
    valid_from: time(fact.validFrom),
    valid_to: time(fact.validTo),
    expires_at: time(fact.expiresAt),
    observed_at: time(fact.observedAt),
    learned_at: time(fact.learnedAt),
    earlier: fact.earlier.map(({ value, statement, until }) => ({ value, statement, until: time(until) })),
  };
}

export const factData: UserData = {
  name: 'facts',
  eraseSpace: (space) => deleteFacts(space),
  async eraseSubject(space, erased, slots) {
    await scrubOtherFacts(space, erased, slots);
    return deleteFacts(space, sql`${facts.id} = any(${sql.param([...erased.ids])}::bigint[])`);
  },
  eraseOlder: (space, age) => deleteFacts(space, olderThan(age)),
  export: async (space, { after, limit }) =>
    (await factsAfter(space, Number(after), limit)).map((fact) => exported(fact, space.tx.tenant.now)),
};
