import { sql } from 'drizzle-orm';
import { TENANT_LOCK } from './connection/begin.ts';
import { patiently } from './connection/session.ts';
import type { Transaction } from './connection/transaction.ts';
import { tenants } from './schema/control.ts';
import type { Tenant } from './tenants.ts';
import { keepDeploymentTotals } from './usage.ts';

/**
 * Deletes a tenant, its keys and all its rows, from inside another tenant's transaction, which then holds the audit
 * entry. Resolves to the number of rows, or to null if it was already gone.
 */
export async function deleteTenant(tx: Transaction, { id }: Tenant): Promise<number | null> {
  const enter = (tenant: number) => tx.db.execute(sql`select set_config('vayl.tenant', ${String(tenant)}, true)`);

  // Waits for the tenant's writes that have begun. Later ones find the lock taken, or the tenant gone.
  await tx.db.execute(sql`select pg_advisory_xact_lock(${TENANT_LOCK}, ${id})`);
  const { rowCount } = await tx.db.execute(sql`select from ${tenants} where id = ${id} for update`);
  if (rowCount === 0) return null;
  await keepDeploymentTotals(tx, id);

  // The catalogue, not a list, so that no new table can be forgotten.
  const { rows: tables } = await tx.db.execute<{ name: string }>(sql`
    select relname as name from pg_class join pg_attribute on attrelid = pg_class.oid
    where relnamespace = 'vayl'::regnamespace and relkind in ('r', 'p') and not relispartition and attname = 'tenant'`);
  const step = (index: number) => sql.identifier(`deleted_${index}`);
  const deletions = tables.map(
    ({ name }, index) =>
      sql`${step(index)} as (delete from vayl.${sql.identifier(name)} where tenant = ${id} returning 1)`,
  );
  const counts = tables.map((_, index) => sql`(select count(*) from ${step(index)})`);

  await enter(id);
  // One statement, since foreign keys are checked at its end: the order of the tables does not matter.
  const { rows } = await patiently(tx.session, () =>
    tx.db.execute<{ total: string }>(
      sql`with ${sql.join(deletions, sql`, `)} select ${sql.join(counts, sql` + `)} as total`,
    ),
  );
  await tx.db.execute(sql`delete from ${tenants} where id = ${id}`);
  await enter(tx.tenant.id);
  return Number(rows[0]?.total);
}
