import type { Claim, Fact } from '@vayl/memory';
import { type SQL, sql } from 'drizzle-orm';
import { type Params, statement } from '../connection/statement.ts';
import { facts } from '../schema/facts.ts';
import type { OpenSpace } from '../spaces.ts';
import { linkHash, scopeHash, subjectHash } from './hashes.ts';
import { factColumns, inSpace, openFacts } from './row.ts';

/** A list is searched for a partly named item among this many of its newest. An exact value is found at any size. */
const NEWEST_ITEMS = 200;
const ALL_ITEMS = 2 ** 31 - 1;

/** One element for each subject that a claim may be stored under. */
interface Probes {
  subjects: string[];
  scopes: string[];
  kinds: string[];
  values: string[];
  olds: (string | null)[];
  since: Date[];
  items: number[];
}

const touched = statement((db, p: Params<Probes & { space: string; ids: number[] }>) => {
  const here = sql`f.tenant = ${p.tenant} and f.space = ${p.space}`;
  const ids = (condition: SQL): SQL => sql`(select f.id from ${facts} f where ${here} and ${condition})`;
  // A proposal never uses up a limit: enough of them would hide the value that a gate protects.
  const current = sql`f.subject = c.subject and f.live and f.flag is null`;
  const retired = sql`f.subject = c.subject and not f.live and f.flag is null`;
  const inSlot = sql`f.scope = c.scope and f.kind = c.kind`;
  const newest = sql`order by f.observed_at desc, f.id desc`;
  // No index leads to a slot, so it is looked for among its subject's newest facts.
  const newestInSlot = (side: SQL): SQL => sql`(select f.id from (
    select f.id, f.scope, f.kind from ${facts} f where ${here} and c.kind = 'state' and ${side} ${newest} limit 500) f
    where ${inSlot} limit 1)`;

  const perProbe = [
    // The slot's one value or an item of its list, the subject's newest facts, and the same value at any age.
    ids(sql`f.subject = c.subject and f.scope = c.scope and f.status = 'ACTIVE' and not f.list`),
    newestInSlot(current),
    ids(sql`${current} order by f.observed_at desc limit c.items`),
    ids(sql`${current} and f.value = c.value and f.scope = c.scope order by f.observed_at desc limit 50`),
    // The old value that the claim names, in this slot and in others.
    ids(sql`${current} and f.value = c.old and f.scope = c.scope ${newest} limit 50`),
    ids(sql`f.value = c.old and f.live and f.flag is null order by f.subject, f.observed_at limit 50`),
    // History: whether the subject ever had a value, how the slot and this value ended, and what is newer than the claim.
    ids(sql`${retired} order by f.observed_at desc limit 1`),
    newestInSlot(retired),
    ids(sql`${retired} and f.value = c.value and ${inSlot} and not f.removal ${newest} limit 1`),
    ids(
      sql`${retired} and f.value = c.value and ${inSlot} and f.observed_at >= c.since order by f.observed_at limit 20`,
    ),
    ids(sql`${retired} and ${inSlot} and f.observed_at >= c.since order by f.observed_at limit 20`),
  ];
  const waiting = ids(
    sql`f.status = 'FLAGGED_CONFLICT' and (f.replaces && found or f.subject = any(${p.subjects}::bigint[]))`,
  );
  return db
    .select(factColumns)
    .from(facts)
    .where(
      inSpace(
        p,
        sql`${facts.id} = any((
          select found || array${waiting}
          from (select ${p.ids}::bigint[] || array(
            select hit.id
            from unnest(${p.subjects}::bigint[], ${p.scopes}::bigint[], ${p.kinds}::text[], ${p.values}::bigint[],
              ${p.olds}::bigint[], ${p.since}::timestamptz[], ${p.items}::integer[])
              c (subject, scope, kind, value, old, since, items),
            lateral (${sql.join(perProbe, sql` union all `)}) hit
          ) as found offset 0) hits
        )::bigint[])`,
      ),
    );
});

/** A claim, or a waiting fact that is about to be applied. */
type Touching = Pick<Claim, 'subject' | 'scope' | 'kind' | 'value' | 'validFrom'> &
  Partial<Pick<Claim, 'op' | 'replaces' | 'targets' | 'mayReplace' | 'declared' | 'aliases'>>;

function itemsNeeded({ kind, op, replaces, declared }: Touching): number {
  // It may have been a list before it was declared, and a new value then replaces every item.
  if (kind === 'state' && declared?.multi === false) return ALL_ITEMS;
  if (op === 'remove' || replaces) return NEWEST_ITEMS;
  return kind === 'state' ? 16 : 1;
}

/**
 * What deciding these claims needs, and the facts with these ids, together with the proposals that wait on any of
 * them. The work does not grow with the space or its history.
 */
export function factsTouchedBy(space: OpenSpace, claims: Touching[], ids: number[] = []): Promise<Fact[]> {
  const { keys } = space.tx.tenant;
  const probes = claims.flatMap((claim) =>
    [claim.subject, ...(claim.aliases ?? [])].map((subject) => ({ ...claim, subject })),
  );
  const query = touched(space.tx, {
    space: space.ref.id,
    subjects: probes.map(({ subject }) => subjectHash(keys, subject)),
    scopes: probes.map(({ scope }) => scopeHash(keys, scope)),
    kinds: probes.map(({ kind }) => kind),
    values: probes.map(({ value }) => linkHash(keys, value)),
    olds: probes.map(({ replaces }) => (replaces ? linkHash(keys, replaces) : null)),
    since: probes.map(({ validFrom }) => new Date(validFrom)),
    items: probes.map(itemsNeeded),
    ids: [...ids, ...claims.flatMap(({ targets = [], mayReplace = [] }) => [...targets, ...mayReplace])],
  });
  return openFacts(space, query);
}
