import type pg from 'pg';
import { findVectorSchema, migrate, readMigrations } from './connection/migrate.ts';
import { createPool, type Pool } from './connection/pool.ts';
import { restrictedRole } from './connection/restricted-role.ts';
import type { Session } from './connection/session.ts';
import { type RunTransaction, transactions } from './connection/transaction.ts';
import { SetupError } from './errors.ts';
import type { MasterKey } from './keys/master-key.ts';
import { store } from './schema/control.ts';
import type { OpenedTenants } from './tenants.ts';

export interface DatabaseOptions {
  connection: pg.PoolConfig;
  /** The folder of SQL migrations. */
  migrations: string;
  master: MasterKey;
  /** Whether a new store encrypts its text. When given for an existing store, it must match. */
  encrypt?: boolean;
}

export interface Database {
  /** Reads a tenant's rows from one snapshot. */
  read: RunTransaction;
  write: RunTransaction;
  /** For control tables only. */
  pool: Pool;
  master: MasterKey;
  encrypted: boolean;
  opened: OpenedTenants;
  close(): Promise<void>;
}

/** Connects, brings the schema up to date and checks the master key. */
export async function openDatabase(options: DatabaseOptions): Promise<Database> {
  const pool = createPool(options.connection);
  try {
    return await pool.use(async (session) => {
      await migrate(session.client, readMigrations(options.migrations));
      const vectorSchema = (await findVectorSchema(session.client)) ?? 'public';
      const role = await restrictedRole(session.client, vectorSchema);
      const setup = [`set local search_path = ${vectorSchema}`, ...(role ? [`set local role ${role}`] : [])];
      return {
        read: transactions(pool, setup, 'read'),
        write: transactions(pool, setup, 'write'),
        pool,
        master: options.master,
        encrypted: await checkStore(session, options),
        opened: new Map(),
        close: pool.close,
      };
    });
  } catch (error) {
    await pool.close();
    throw error;
  }
}

/** Rejects with `DatabaseUnavailable` unless the database answers. */
export async function ping(db: Database): Promise<void> {
  await db.pool.use(({ client }) => client.query('select 1'));
}

export const KEY_CHECK = 'key check';

async function checkStore({ db }: Session, { master, encrypt }: DatabaseOptions): Promise<boolean> {
  const fresh = { encrypted: encrypt ?? true, keyCheck: master.wrap(Buffer.alloc(0), KEY_CHECK) };
  await db.insert(store).values(fresh).onConflictDoNothing();
  const [found = fresh] = await db.select().from(store);
  if (!master.unwrap(found.keyCheck, KEY_CHECK)) {
    throw new SetupError(
      'The master key (VAYL_KEY, or the key file of an embedded store) is not the one that this store is encrypted with.',
    );
  }
  if (encrypt !== undefined && encrypt !== found.encrypted) {
    throw new SetupError(
      `VAYL_ENCRYPT is fixed when a store is created, and this one has it ${found.encrypted ? 'on' : 'off'}. Unset it, or use a new store.`,
    );
  }
  return found.encrypted;
}
