import type { Claim, Fact } from '@vayl/memory';
import { desc, eq, type SQL, sql } from 'drizzle-orm';
import { type Params, statement } from '../connection/statement.ts';
import { facts } from '../schema/facts.ts';
import type { OpenSpace } from '../spaces.ts';
import { linkHash, scopeHash, subjectHash } from './hashes.ts';
import { factColumns, inSpace, openFacts } from './row.ts';

/** A list is searched for a partly named item among this many of its newest. An exact value is found at any size. */
const NEWEST_ITEMS = 200;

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

interface Touched extends InSpace {
  subjects: string[];
  scopes: string[];
  values: string[];
  olds: (string | null)[];
  since: Date[];
  items: number[];
  ids: number[];
}

const touched = statement((db, p: Params<Touched>) => {
  const ids = (condition: SQL): SQL =>
    sql`(select f.id from ${facts} f where f.tenant = ${p.tenant} and f.space = ${p.space} and ${condition})`;
  const perClaim = [
    // The slot's one value, the subject's newest live facts, and the same value at any age of a long list.
    ids(sql`f.subject = c.subject and f.scope = c.scope and f.status = 'ACTIVE' and not f.list`),
    ids(sql`f.subject = c.subject and f.live order by f.observed_at desc limit c.items`),
    ids(sql`f.value = c.value and f.live and f.subject = c.subject order by f.observed_at desc limit 50`),
    // The old value that the claim names, in this slot and in others.
    ids(sql`f.value = c.old and f.live and f.subject = c.subject limit 50`),
    ids(sql`f.value = c.old and f.live limit 20`),
    // History: whether the subject ever had a value, whether this one was removed, and what is newer than the claim.
    ids(sql`f.subject = c.subject and not f.live and f.flag is null order by f.observed_at desc limit 1`),
    ids(sql`f.value = c.value and not f.live and f.subject = c.subject order by f.observed_at desc limit 2`),
    ids(sql`f.subject = c.subject and not f.live and f.observed_at >= c.since order by f.observed_at limit 20`),
  ];
  return db
    .select(factColumns)
    .from(facts)
    .where(
      inSpace(
        p,
        sql`${facts.id} = any((
          select found || array${ids(sql`f.status = 'FLAGGED_CONFLICT' and f.replaces && found`)}
          from (select ${p.ids}::bigint[] || array(
            select hit.id
            from unnest(${p.subjects}::bigint[], ${p.scopes}::bigint[], ${p.values}::bigint[], ${p.olds}::bigint[],
              ${p.since}::timestamptz[], ${p.items}::integer[]) c (subject, scope, value, old, since, items),
            lateral (${sql.join(perClaim, sql` union all `)}) hit
          ) as found offset 0) hits
        )::bigint[])`,
      ),
    );
});

/**
 * What deciding these claims needs, and the facts with these ids, together with the proposals that wait on any of
 * them. The work does not grow with the space or its history.
 */
export function factsTouchedBy(space: OpenSpace, claims: Claim[], ids: number[] = []): Promise<Fact[]> {
  const { keys } = space.tx.tenant;
  const searchesList = (claim: Claim): boolean => claim.op === 'remove' || claim.replaces !== null;
  const query = touched(space.tx, {
    space: space.ref.id,
    subjects: claims.map((claim) => subjectHash(keys, claim.subject)),
    scopes: claims.map((claim) => scopeHash(keys, claim.scope)),
    values: claims.map((claim) => linkHash(keys, claim.value)),
    olds: claims.map((claim) => (claim.replaces === null ? null : linkHash(keys, claim.replaces))),
    since: claims.map((claim) => new Date(claim.validFrom)),
    items: claims.map((claim) => (searchesList(claim) ? NEWEST_ITEMS : claim.kind === 'state' ? 16 : 1)),
    ids: [...ids, ...claims.flatMap((claim) => [...claim.targets, ...claim.mayReplace])],
  });
  return openFacts(space, query);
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
