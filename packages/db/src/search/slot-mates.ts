import type { Fact, Instant, Metadata } from '@vayl/memory';
import { sql } from 'drizzle-orm';
import { type Params, statement } from '../connection/statement.ts';
import { metadataTokens, scopeHash, subjectHash } from '../facts/hashes.ts';
import { factColumns, inSpace, openFacts } from '../facts/row.ts';
import { facts } from '../schema/facts.ts';
import type { OpenSpace } from '../spaces.ts';

const MOST_WAITING = 100;

const waiting = statement((db, p: Params<{ space: string; ids: number[]; subjects: string[] }>) =>
  db
    .select(factColumns)
    .from(facts)
    .where(
      inSpace(
        p,
        sql`${facts.status} = 'FLAGGED_CONFLICT'`,
        sql`(${facts.replaces} && ${p.ids}::bigint[] or ${facts.kind} = 'state' and ${facts.subject} = any(${p.subjects}::bigint[]))`,
      ),
    )
    .orderBy(facts.id)
    .limit(MOST_WAITING),
);

/** The flagged changes that would retire one of these facts, or join its subject. */
export async function changesWaitingOn(space: OpenSpace, shown: Fact[]): Promise<Fact[]> {
  if (shown.length === 0) return [];
  const subjects = shown.map(({ subject }) => subjectHash(space.tx.tenant.keys, subject));
  return openFacts(space, waiting(space.tx, { space: space.ref.id, ids: shown.map(({ id }) => id), subjects }));
}

const covering = statement(
  (db, p: Params<{ space: string; subjects: string[]; scopes: string[]; at: Date; filter: string[] }>) =>
    db
      .select(factColumns)
      .from(facts)
      .where(
        inSpace(
          p,
          sql`${facts.id} = any(array(
          select hit.id from unnest(${p.subjects}::bigint[], ${p.scopes}::bigint[]) slot (subject, scope), lateral (
            select f.id from ${facts} f
            where f.tenant = ${p.tenant} and f.space = ${p.space} and f.subject = slot.subject and f.scope = slot.scope
              and f.flag is null and not f.list and f.valid_from <= ${p.at} and coalesce(f.valid_to, f.expires_at, 'infinity') > ${p.at}
            order by f.valid_from desc, f.id desc limit 1) hit))`,
          sql`${facts.tokens} @> ${p.filter}::bigint[]`,
        ),
      ),
);

/** The value that each of these single-valued slots held at an instant. */
export function slotValuesAt(
  space: OpenSpace,
  slots: Pick<Fact, 'subject' | 'scope'>[],
  at: Instant,
  filter: Metadata = {},
): Promise<Fact[]> {
  const { keys } = space.tx.tenant;
  const query = covering(space.tx, {
    space: space.ref.id,
    subjects: slots.map(({ subject }) => subjectHash(keys, subject)),
    scopes: slots.map(({ scope }) => scopeHash(keys, scope)),
    at: new Date(at),
    filter: metadataTokens(keys, filter),
  });
  return openFacts(space, query);
}
