import type { Fact } from '@vayl/memory';
import { desc, isNull, type SQL, sql } from 'drizzle-orm';
import { type Params, sqlStatement, statement } from '../connection/statement.ts';
import { facts } from '../schema/facts.ts';
import type { OpenSpace } from '../spaces.ts';
import { factColumns, inSpace, openFacts } from './row.ts';

type At = { space: string; now: Date };

const leading = statement((db, p: Params<At & { limit: number }>) => {
  const isCurrent = sql`${facts.status} = 'ACTIVE' and coalesce(${facts.expiresAt} > ${p.now}, true)`;
  const newest = (kind: SQL) =>
    db
      .select(factColumns)
      .from(facts)
      .where(inSpace(p, isNull(facts.retiredAt), isCurrent, kind))
      .orderBy(desc(facts.id))
      .limit(p.limit);
  // Each half follows the index, and the second runs only if the first leaves room. One sort would read the whole space.
  return newest(sql`${facts.kind} = 'state'`)
    .unionAll(newest(sql`${facts.kind} <> 'state'`))
    .limit(p.limit);
});

/** `notCurrent` is the part of the space's tally of live facts that waits, or has expired since the last sweep. */
const counted = sqlStatement<At, { waiting: number; notCurrent: number }>(
  (p) => sql`select count(*)::integer as waiting, (count(*) filter (where not removal) + (
      select count(*) filter (where space = ${p.space} and status = 'ACTIVE') from ${facts}
      where tenant = ${p.tenant} and live and expires_at <= ${p.now}))::integer as "notCurrent"
    from ${facts} where ${inSpace(p)} and status = 'FLAGGED_CONFLICT'`,
);

/** The first current facts, states before events and notes, newest first. With how many are current and how many wait. */
export async function leadingFacts(
  space: OpenSpace,
  limit: number,
): Promise<{ facts: Fact[]; current: number; waiting: number }> {
  const at = { space: space.ref.id, now: new Date(space.tx.tenant.now) };
  const [state, found, [counts]] = await Promise.all([
    space.state,
    openFacts(space, leading(space.tx, { ...at, limit })),
    counted(space.tx, at),
  ]);
  const { waiting = 0, notCurrent = 0 } = counts ?? {};
  return { facts: found, current: (state?.liveFacts ?? 0) - notCurrent, waiting };
}
