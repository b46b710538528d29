import type { Instant } from '@vayl/memory';
import { eq, sql } from 'drizzle-orm';
import { type Params, statement } from './connection/statement.ts';
import type { Transaction } from './connection/transaction.ts';
import type { Database } from './database.ts';
import { SetupError } from './errors.ts';
import type { IdBlocks } from './ids.ts';
import { type Keyring, keyringOf, newKeyringSecret } from './keys/keyring.ts';
import { store, tenants } from './schema/control.ts';
import type { HeldCodes } from './search/codes/held.ts';

export const DEFAULT_TENANT = 'default';

/** A tenant as it was at one instant. Each request reads its own, so a change shows at once on every replica. */
export interface Tenant {
  id: number;
  name: string;
  keys: Keyring;
  /** The same object for as long as the settings are unchanged. */
  settings: Readonly<Record<string, unknown>>;
  erasureEpoch: number;
  /** That instant, by the database's clock, which all replicas share. */
  now: Instant;
  blocks: IdBlocks;
  codes: HeldCodes;
}

/** What a process keeps of a tenant between requests, with the bytes that it was opened from. */
export type OpenedTenants = Map<number, Pick<Tenant, 'keys' | 'settings' | 'blocks'> & { row: TenantRow }>;

export const tenantColumns = {
  id: tenants.id,
  name: tenants.name,
  keys: tenants.keys,
  settings: tenants.settings,
  erasureEpoch: tenants.erasureEpoch,
  now: sql`date_trunc('milliseconds', clock_timestamp())`.mapWith(tenants.createdAt),
};

type TenantRow = Omit<typeof tenants.$inferSelect, 'createdAt'> & { now: Instant };

export const keysBinding = (name: string): string => `tenant:${name}`;
const SETTINGS = 'settings';
export const STALE_MASTER_KEY =
  'The master key has been rotated since this process started. Restart it with the new key.';

export function openTenant(db: Database, row: TenantRow): Tenant {
  let opened = db.opened.get(row.id);
  if (!opened?.row.keys.equals(row.keys)) {
    const secret = db.master.unwrap(row.keys, keysBinding(row.name));
    // After a rotation the same keys come wrapped anew, and a process that has them open can carry on.
    const keys = secret ? keyringOf(secret, db.encrypted) : opened?.row.name === row.name ? opened.keys : null;
    if (!keys) throw new SetupError(STALE_MASTER_KEY);
    opened = { row, keys, settings: readSettings(keys, row.settings), blocks: new Map() };
  } else if (row.settings && !opened.row.settings?.equals(row.settings)) {
    opened = { ...opened, row, settings: readSettings(opened.keys, row.settings) };
  }
  db.opened.set(row.id, opened);
  const { keys, settings, blocks } = opened;
  return {
    id: row.id,
    name: row.name,
    erasureEpoch: row.erasureEpoch,
    now: row.now,
    keys,
    settings,
    blocks,
    codes: db.codes,
  };
}

function readSettings(keys: Keyring, sealed: Buffer | null): Tenant['settings'] {
  return sealed ? keys.cipher.open(sealed, SETTINGS) : {};
}

const byName = statement((db, p: Params<{ name: string }>) =>
  db.select(tenantColumns).from(tenants).where(eq(tenants.name, p.name)),
);

export async function findTenant(db: Database, name: string): Promise<Tenant | null> {
  const [row] = await db.pool.use((session) => byName(session, { name }));
  return row ? openTenant(db, row) : null;
}

/** Also drops this process's copy of the keys of any tenant that has been deleted. */
export async function listTenants(db: Database): Promise<Tenant[]> {
  const rows = await db.pool.use((session) => session.db.select(tenantColumns).from(tenants).orderBy(tenants.id));
  const present = new Set(rows.map(({ id }) => id));
  for (const id of db.opened.keys()) if (!present.has(id)) db.opened.delete(id);
  return rows.map((row) => openTenant(db, row));
}

export async function findOrCreateTenant(db: Database, name: string): Promise<Tenant> {
  const found = await findTenant(db, name);
  if (found) return found;
  await db.pool.use((session) =>
    session.db.transaction(async (tx) => {
      // Only the key that the store is under will do: an older one may be gone, and other processes may lack a newer one.
      const [check] = await tx.select().from(store).for('share');
      const master = check && db.master.inForce(check.keyCheck);
      if (!master) throw new SetupError(STALE_MASTER_KEY);
      const keys = master.wrap(newKeyringSecret(), keysBinding(name));
      await tx.insert(tenants).values({ name, keys }).onConflictDoNothing();
    }),
  );
  return findOrCreateTenant(db, name);
}

/** Sets some of the tenant's settings, given the latest, and keeps the rest. An undefined value unsets one. */
export async function updateTenantSettings(
  tx: Transaction,
  changes: (latest: Tenant['settings']) => Record<string, unknown>,
): Promise<void> {
  const { id, keys } = tx.tenant;
  const [row] = await tx.db.select().from(tenants).where(eq(tenants.id, id)).for('no key update');
  const latest = readSettings(keys, row?.settings ?? null);
  const settings = keys.cipher.seal({ ...latest, ...changes(latest) }, SETTINGS);
  await tx.db.update(tenants).set({ settings }).where(eq(tenants.id, id));
}
