import type { Fact } from '@vayl/memory';
import { desc, isNull, sql } from 'drizzle-orm';
import { type Params, statement } from '../connection/statement.ts';
import { facts } from '../schema/facts.ts';
import type { OpenSpace } from '../spaces.ts';
import { factColumns, inSpace, openFacts } from './row.ts';

type AtParams = Params<{ space: string; now: Date; limit: number }>;

const isCurrent = (p: AtParams) => sql`${facts.status} = 'ACTIVE' and coalesce(${facts.expiresAt} > ${p.now}, true)`;

const leading = statement((db, p: AtParams) =>
  db
    .select(factColumns)
    .from(facts)
    .where(inSpace(p, isNull(facts.retiredAt), isCurrent(p)))
    .orderBy(sql`${facts.kind} <> 'state'`, desc(facts.id))
    .limit(p.limit),
);

const counted = statement((db, p: AtParams) =>
  db
    .select({
      current: sql<number>`(count(*) filter (where ${isCurrent(p)}))::integer`,
      waiting: sql<number>`(count(*) filter (where ${facts.status} = 'FLAGGED_CONFLICT'))::integer`,
    })
    .from(facts)
    .where(inSpace(p, isNull(facts.retiredAt))),
);

/** The first current facts, states before events and notes, newest first. With how many are current and how many wait. */
export async function leadingFacts(
  space: OpenSpace,
  limit: number,
): Promise<{ facts: Fact[]; current: number; waiting: number }> {
  const params = { space: space.ref.id, now: new Date(space.tx.tenant.now), limit };
  const [found, [counts]] = await Promise.all([openFacts(space, leading(space.tx, params)), counted(space.tx, params)]);
  return { facts: found, current: 0, waiting: 0, ...counts };
}
