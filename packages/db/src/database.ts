import type pg from 'pg';
import type { Lane } from './connection/fair-slots.ts';
import { findVectorSchema, migrate, readMigrations } from './connection/migrate.ts';
import { createPool, type Pool } from './connection/pool.ts';
import { restrictedRole } from './connection/restricted-role.ts';
import type { Session } from './connection/session.ts';
import { type RunTransaction, transactions } from './connection/transaction.ts';
import { DatabaseUnavailable, SetupError } from './errors.ts';
import { KEY_CHECK, type MasterKey } from './keys/master-key.ts';
import { store } from './schema/control.ts';
import { type HeldCodes, heldCodes } from './search/codes/held.ts';
import type { OpenedTenants } from './tenants.ts';

export interface DatabaseOptions {
  connection: pg.PoolConfig;
  /** How long a statement may go unanswered. */
  deadlineMs?: number | undefined;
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
  codes: HeldCodes;
  close(): Promise<void>;
}

/** Connects, brings the schema up to date and checks the master key. */
export async function openDatabase(options: DatabaseOptions): Promise<Database> {
  const pool = createPool(options.connection, options.deadlineMs);
  try {
    return await pool.use(
      async (session) => {
        await migrate(session.client, readMigrations(options.migrations));
        const vectorSchema = (await findVectorSchema(session.client)) ?? 'public';
        const role = await restrictedRole(session.client, vectorSchema);
        const setup = { search_path: vectorSchema, ...(role && { role }), ...deadlines(options.deadlineMs) };
        const read = transactions(pool, setup, 'read');
        return {
          read,
          write: transactions(pool, setup, 'write'),
          pool,
          master: options.master,
          encrypted: await checkStore(session, options),
          opened: new Map(),
          codes: heldCodes(read),
          close: pool.close,
        };
      },
      { patient: true },
    );
  } catch (error) {
    await pool.close();
    throw error;
  }
}

/** The server gives up when the client does, and frees the locks of a replica that has vanished. */
function deadlines(ms: number | undefined): Record<string, string> {
  return ms ? { statement_timeout: String(ms), idle_in_transaction_session_timeout: String(ms) } : {};
}

/** The same database, with all that is done through it counted against one lane's share of the connections. */
export function inLane(db: Database, lane: Lane): Database {
  return {
    ...db,
    read: (tenant, work) => db.read(tenant, work, lane),
    write: (tenant, work) => db.write(tenant, work, lane),
    pool: { ...db.pool, use: (work, loan) => db.pool.use(work, { ...loan, lane }) },
  };
}

const PING_MS = 3000;

/** Rejects with `DatabaseUnavailable` unless the database answers within the time that a probe waits. */
export function ping(db: Database): Promise<void> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new DatabaseUnavailable({ message: `no answer in ${PING_MS} ms` })), PING_MS);
    db.pool
      .use(({ batcher }) => batcher.query({ text: 'select 1' }), { lane: 'probe' })
      .then(() => resolve(), reject)
      .finally(() => clearTimeout(timer));
  });
}

async function checkStore({ db }: Session, { master, encrypt }: DatabaseOptions): Promise<boolean> {
  const fresh = { encrypted: encrypt ?? true, keyCheck: master.wrap(Buffer.alloc(0), KEY_CHECK) };
  await db.insert(store).values(fresh).onConflictDoNothing();
  const [found = fresh] = await db.select().from(store);
  return verifyStore(found, { master, encrypt });
}

/** Whether the store is encrypted. Throws unless these settings open it. */
export function verifyStore(
  found: { keyCheck: Buffer; encrypted: boolean },
  { master, encrypt }: Pick<DatabaseOptions, 'master' | 'encrypt'>,
): boolean {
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
