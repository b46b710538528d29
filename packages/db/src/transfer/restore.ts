import { sql } from 'drizzle-orm';
import { auditLocalAction } from '../audit/local.ts';
import { TENANT_LOCK } from '../connection/begin.ts';
import type { Transaction } from '../connection/transaction.ts';
import type { Database } from '../database.ts';
import { deleteTenant } from '../delete-tenant.ts';
import { SetupError, sqlState, withoutParameters } from '../errors.ts';
import { store, tenants } from '../schema/control.ts';
import {
  DEFAULT_TENANT,
  findOrCreateTenant,
  findTenant,
  keysBinding,
  openTenant,
  STALE_MASTER_KEY,
  type Tenant,
  tenantColumns,
} from '../tenants.ts';
import type { TenantHead } from './dump.ts';
import { tableNamed, tenantTables } from './tables.ts';

/** Lines of one table, as `dumpRows` gave them. */
export interface RowPage {
  table: string;
  lines: string[];
}

/** Any call leaves rows here, even one that only reads, so they do not make a tenant occupied. */
const TRACES = ['audit', 'audit_heads', 'audit_tiles', 'usage'];

const enter = (tx: Transaction, { id }: Tenant) =>
  tx.db.execute(sql`select set_config('vayl.tenant', ${String(id)}, true)`);

/**
 * Creates the tenant with all its rows in one transaction, so nobody sees a part of it. An empty tenant of that name
 * gives way; any other is refused. With no `pages` it only checks that the tenant could be restored.
 */
export async function restoreTenant(
  db: Database,
  head: TenantHead,
  pages: (() => AsyncIterable<RowPage>) | null,
): Promise<void> {
  const home = await findOrCreateTenant(db, DEFAULT_TENANT);
  const existing = await findTenant(db, head.tenant);
  await db.write(home, async (outer) => {
    await checkFits(db, outer, head);
    if (existing) await checkEmpty(outer, existing);
    if (!pages) return;
    if (existing) await deleteTenant(outer, existing);
    const tx = outer.seeing(await createTenant(db, outer, head));
    await enter(tx, tx.tenant);
    await tx.db.execute(sql`set local synchronous_commit = on`);
    let rows = 0;
    for await (const page of pages()) {
      await insertPage(tx, page, head.tables[page.table] ?? []);
      rows += page.lines.length;
    }
    auditLocalAction(tx, 'restore_tenant', { rows });
  });
}

async function checkFits(db: Database, tx: Transaction, head: TenantHead): Promise<void> {
  if (head.encrypted !== db.encrypted) {
    throw new SetupError(
      `the file comes from a store with VAYL_ENCRYPT ${head.encrypted ? 'on' : 'off'}. Restore it into a store that was created with the same setting.`,
    );
  }
  const known = new Map((await tenantTables(tx)).map(({ name, columns }) => [name, columns]));
  for (const [table, columns] of Object.entries(head.tables)) {
    const missing = columns.find((column) => !known.get(table)?.includes(column));
    if (missing) throw new SetupError(`this version has no place for ${table}.${missing}. Upgrade, then import again.`);
  }
}

/** An erased user leaves a row behind, so a tenant that has erased someone is never empty. */
async function checkEmpty(tx: Transaction, tenant: Tenant): Promise<void> {
  await tx.db.execute(sql`select pg_advisory_xact_lock(${TENANT_LOCK}, ${tenant.id})`);
  await enter(tx, tenant);
  const held = Object.keys(tenant.settings).length > 0 ? ['settings'] : [];
  for (const { name } of await tenantTables(tx)) {
    if (TRACES.includes(name)) continue;
    const { rowCount } = await tx.db.execute(sql`select from ${tableNamed(name)} where tenant = ${tenant.id} limit 1`);
    if (rowCount) held.push(name);
  }
  if (held.length === 0) return;
  throw new SetupError(
    `the tenant '${tenant.name}' is not empty (it has ${held.join(', ')}), and a restore never merges or overwrites. Restore into a new store, or under a new name with --tenant.`,
  );
}

async function createTenant(db: Database, tx: Transaction, head: TenantHead): Promise<Tenant> {
  // The share lock holds off a rotation of the master key until the commit.
  const [check] = await tx.db.select().from(store).for('share');
  const master = check && db.master.inForce(check.keyCheck);
  if (!master) throw new SetupError(STALE_MASTER_KEY);
  const [row] = await tx.db
    .insert(tenants)
    .values({
      name: head.tenant,
      keys: master.wrap(Buffer.from(head.keys, 'base64'), keysBinding(head.tenant)),
      settings: head.settings === null ? null : Buffer.from(head.settings, 'base64'),
      erasureEpoch: head.erasure_epoch,
      createdAt: Date.parse(head.created_at),
    })
    .onConflictDoNothing()
    .returning(tenantColumns);
  if (!row) throw new SetupError(`the tenant '${head.tenant}' was created while the restore began. Run it again.`);
  return openTenant(db, row);
}

/** Columns that were added since the file was written take their defaults. */
async function insertPage(tx: Transaction, { table, lines }: RowPage, names: string[]): Promise<void> {
  const columns = sql.join(names.map(sql.identifier), sql`, `);
  try {
    await tx.db.execute(sql`insert into ${tableNamed(table)} (tenant, ${columns})
      select ${tx.tenant.id}::integer, ${columns} from jsonb_array_elements(${`[${lines.join()}]`}::jsonb) element (line),
        jsonb_populate_record(null::${tableNamed(table)}, element.line -> 'row')`);
  } catch (error) {
    if (table !== 'api_keys' || sqlState(withoutParameters(error)) !== '23505') throw error;
    throw new SetupError("the file's API keys belong to another tenant of this store. Delete that tenant first.");
  }
}
