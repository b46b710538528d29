import { iso } from '@vayl/memory';
import { eq, sql } from 'drizzle-orm';
import type { Transaction } from '../connection/transaction.ts';
import type { Database } from '../database.ts';
import { SetupError, TenantDeleted } from '../errors.ts';
import { tenants } from '../schema/control.ts';
import { keysBinding, STALE_MASTER_KEY } from '../tenants.ts';
import { tableNamed, tenantTables } from './tables.ts';

/** What a tenant is besides its rows. Bytes are in base64. */
export interface TenantHead {
  tenant: string;
  created_at: string;
  encrypted: boolean;
  /** The tenant's keys, not wrapped: they open every row, under any master key. */
  keys: string;
  settings: string | null;
  erasure_epoch: number;
  /** The columns of each table. */
  tables: Record<string, string[]>;
}

const FETCHED_AT_ONCE = 500;

export async function dumpHead(db: Database, tx: Transaction): Promise<TenantHead> {
  const [row] = await tx.db.select().from(tenants).where(eq(tenants.id, tx.tenant.id));
  if (!row) throw new TenantDeleted();
  const keys = db.master.unwrap(row.keys, keysBinding(row.name));
  if (!keys) throw new SetupError(STALE_MASTER_KEY);
  return {
    tenant: row.name,
    created_at: iso(row.createdAt),
    encrypted: db.encrypted,
    keys: keys.toString('base64'),
    settings: row.settings?.toString('base64') ?? null,
    erasure_epoch: row.erasureEpoch,
    tables: Object.fromEntries((await tenantTables(tx)).map(({ name, columns }) => [name, columns])),
  };
}

/** Pages of `{"table", "row"}` lines. Postgres writes and reads them, as 64-bit hashes do not survive JavaScript's numbers. */
export async function* dumpRows(tx: Transaction): AsyncGenerator<string[]> {
  await tx.db.execute(sql`set local timezone = 'UTC'`);
  for (const { name, order } of await tenantTables(tx)) {
    await tx.db.execute(
      sql`declare dump no scroll cursor for select (to_jsonb(t) - 'tenant')::text as json
        from ${tableNamed(name)} t where tenant = ${sql.raw(String(tx.tenant.id))} order by ${sql.raw(order)}`,
    );
    for (let full = true; full;) {
      const { rows } = await tx.db.execute<{ json: string }>(sql.raw(`fetch ${FETCHED_AT_ONCE} from dump`));
      yield rows.map(({ json }) => `{"table":"${name}","row":${json}}`);
      full = rows.length === FETCHED_AT_ONCE;
    }
    await tx.db.execute(sql`close dump`);
  }
}
