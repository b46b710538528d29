import type { Instant } from '@vayl/memory';
import { and, eq, sql, sum } from 'drizzle-orm';
import { jsonRows, sqlStatement, toJsonRows } from './connection/statement.ts';
import type { Database } from './database.ts';
import { usage } from './schema/control.ts';

const HOUR = 3_600_000;
const ALL_TIME = 0;

export interface Count {
  name: string;
  label: string;
  value: number;
}

// Rows are taken in one order, so that two replicas cannot deadlock.
const add = sqlStatement<{ rows: string }>(
  (p) => sql`insert into ${usage} select * from ${jsonRows(usage, p.rows)} order by hour, tenant, name, label
    on conflict (hour, tenant, name, label) do update set value = ${usage.value} + excluded.value`,
);

/** Adds to this hour's counters and to the totals. Each (tenant, name, label) may appear once. */
export async function addUsage(db: Database, counts: (Count & { tenant: number })[], at: Instant): Promise<void> {
  const rows = [ALL_TIME, at - (at % HOUR)].flatMap((hour) => counts.map((count) => ({ ...count, hour })));
  await db.pool.use((session) => add(session, { rows: toJsonRows(usage, rows) }));
}

/** All-time totals for one tenant, or for the whole deployment. */
export function usageTotals(db: Database, tenant?: number): Promise<Count[]> {
  return db.pool.use((session) =>
    session.db
      .select({ name: usage.name, label: usage.label, value: sum(usage.value).mapWith(Number) })
      .from(usage)
      .where(and(eq(usage.hour, ALL_TIME), tenant === undefined ? undefined : eq(usage.tenant, tenant)))
      .groupBy(usage.name, usage.label)
      .orderBy(usage.name, usage.label),
  );
}
