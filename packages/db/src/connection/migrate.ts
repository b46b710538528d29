import { readMigrationFiles } from 'drizzle-orm/migrator';
import type pg from 'pg';
import { SetupError, sqlState } from '../errors.ts';

const INSUFFICIENT_PRIVILEGE = '42501';
export const ASK = 'An administrator must run, in this database:';
const BEGIN_EXCLUSIVELY = `begin; select pg_advisory_xact_lock(hashtext('vayl'), 0)`;
const INSTALL_VECTOR = 'create extension vector schema public';
const CREATE_RECORD =
  'create table if not exists vayl.migrations (position integer primary key, hash text not null, applied_at timestamptz not null default now())';

export interface Migration {
  position: number;
  hash: string;
  sql: string;
}

export function readMigrations(folder: string): Migration[] {
  return readMigrationFiles({ migrationsFolder: folder }).map(({ hash, sql }, position) => ({
    position,
    hash,
    sql: sql.join(''),
  }));
}

/** The migrations that this database still lacks. A schema that this release does not know is refused. */
export async function pendingMigrations(client: pg.ClientBase, migrations: Migration[]): Promise<Migration[]> {
  const { rows: found } = await client.query(
    `select from pg_tables where schemaname = 'vayl' and tablename = 'migrations'`,
  );
  if (found.length === 0) return migrations;
  const { rows } = await client.query<{ hash: string }>('select hash from vayl.migrations order by position');
  if (rows.length > migrations.length) {
    throw new SetupError(
      `This database has ${rows.length} migrations and this release knows ${migrations.length}: a newer release has upgraded it. Run that release.`,
    );
  }
  const changed = rows.findIndex(({ hash }, position) => hash !== migrations[position]?.hash);
  if (changed >= 0) {
    throw new SetupError(
      `Migration ${changed} of this database is not the one in this release. Run the release that made it.`,
    );
  }
  return migrations.slice(rows.length);
}

/** Runs set-up work in one transaction, one replica at a time. The lock ends with it, so a pooler can keep none. */
export async function exclusively(client: pg.ClientBase, work: () => Promise<void>): Promise<void> {
  await client.query(BEGIN_EXCLUSIVELY);
  try {
    await work();
    await client.query('commit');
  } catch (error) {
    await client.query('rollback');
    throw error;
  }
}

export async function migrate(client: pg.ClientBase, migrations: Migration[]): Promise<void> {
  if ((await pendingMigrations(client, migrations)).length === 0) return;
  await exclusively(client, async () => {
    const pending = await pendingMigrations(client, migrations);
    if (pending.length === 0) return;
    const vectorSchema = (await findVectorSchema(client)) ?? (await installVector(client));
    await client.query(`set local search_path = ${vectorSchema}`);
    await createSchema(client);
    for (const migration of pending) await client.query(recorded(migration));
  });
}

/** What `migrate` would run, for an administrator to read or to run by hand. */
export async function migrationScript(client: pg.ClientBase, pending: Migration[]): Promise<string> {
  const vectorSchema = await findVectorSchema(client);
  const statements = [
    BEGIN_EXCLUSIVELY,
    ...(vectorSchema ? [] : [INSTALL_VECTOR]),
    `set local search_path = ${vectorSchema ?? 'public'}`,
    ...((await schemaStanding(client)).present ? [] : ['create schema vayl']),
    CREATE_RECORD,
    ...pending.map(recorded),
    'commit',
  ];
  return `${statements.join(';\n\n')};`;
}

function recorded({ sql, position, hash }: Migration): string {
  return `${sql}\ninsert into vayl.migrations (position, hash) values (${position}, '${hash}')`;
}

/** The quoted name of the schema that pgvector is installed in. */
export async function findVectorSchema(client: pg.ClientBase): Promise<string | undefined> {
  const { rows } = await client.query<{ name: string; role: string; usable: boolean; recent: boolean }>(`
    select extnamespace::regnamespace::text as name, quote_ident(current_user) as role,
      has_schema_privilege(extnamespace, 'usage') as usable,
      exists (select from pg_type where typnamespace = extnamespace and typname = 'halfvec') as recent
    from pg_extension where extname = 'vector'`);
  const [found] = rows;
  if (found && !found.recent) {
    throw new SetupError(`Vayl needs pgvector 0.7 or later. ${ASK} ALTER EXTENSION vector UPDATE;`);
  }
  if (found && !found.usable) {
    throw new SetupError(
      `This role cannot use the schema that pgvector is in. ${ASK} GRANT USAGE ON SCHEMA ${found.name} TO ${found.role};`,
    );
  }
  return found?.name;
}

async function installVector(client: pg.ClientBase): Promise<string> {
  await client.query(INSTALL_VECTOR).catch((error: Error) => {
    if (!sqlState(error)) throw error;
    throw new SetupError(
      `Vayl needs pgvector 0.7 or later and could not install it (${error.message}). ${ASK} CREATE EXTENSION vector;`,
    );
  });
  return 'public';
}

export async function schemaStanding(client: pg.ClientBase): Promise<{ role: string; present: boolean }> {
  const { rows } = await client.query(
    `select quote_ident(current_user) as role, to_regnamespace('vayl') is not null as present`,
  );
  return rows[0];
}

async function createSchema(client: pg.ClientBase): Promise<void> {
  const { role, present } = await schemaStanding(client);
  if (!present) {
    await client.query('create schema vayl').catch((error: unknown) => {
      if (sqlState(error) !== INSUFFICIENT_PRIVILEGE) throw error;
      throw new SetupError(`This role cannot create a schema. ${ASK} CREATE SCHEMA vayl AUTHORIZATION ${role};`);
    });
  }
  await client.query(CREATE_RECORD);
}
