import { HOUR, type Instant } from '@vayl/memory';
import { and, eq, sql, sum } from 'drizzle-orm';
import { jsonRows, sqlStatement, toJsonRows } from './connection/statement.ts';
import type { Transaction } from './connection/transaction.ts';
import type { Database } from './database.ts';
import { tenants, usage } from './schema/control.ts';

const ALL_TIME = 0;

export interface Count {
  name: string;
  label: string;
  value: number;
}

const ADDING = sql`on conflict (hour, tenant, name, label) do update set value = ${usage.value} + excluded.value`;

// Rows are taken in one order, so that two replicas cannot deadlock. Those of a deleted tenant are dropped.
const add = sqlStatement<{ rows: string }>(
  (p) => sql`insert into ${usage} select * from ${jsonRows(usage, p.rows)} counted
    where exists (select from ${tenants} where id = counted.tenant for key share skip locked)
    order by hour, tenant, name, label ${ADDING}`,
);

/** Moves a tenant's totals to no tenant, since the deployment's counters must never fall. */
export async function keepDeploymentTotals(tx: Transaction, tenant: number): Promise<void> {
  await tx.db.execute(sql`insert into ${usage} select hour, 0, name, label, value from ${usage} kept
    where hour = ${sql.param(ALL_TIME, usage.hour)} and tenant = ${tenant}
    order by name, label ${ADDING}`);
}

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
