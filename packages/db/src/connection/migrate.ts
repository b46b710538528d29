import { readMigrationFiles } from 'drizzle-orm/migrator';
import pg from 'pg';
import { SetupError, sqlState } from '../errors.ts';

const INSUFFICIENT_PRIVILEGE = '42501';

export interface Migration {
  hash: string;
  sql: string;
}

export function readMigrations(folder: string): Migration[] {
  return readMigrationFiles({ migrationsFolder: folder }).map(({ hash, sql }) => ({ hash, sql: sql.join('') }));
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
  await client.query(`begin; select pg_advisory_xact_lock(hashtext('vayl'), 0)`);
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
    for (const migration of pending) {
      await client.query(migration.sql);
      await client.query('insert into vayl.migrations (position, hash) values ($1, $2)', [
        migrations.indexOf(migration),
        migration.hash,
      ]);
    }
  });
}

/** The quoted name of the schema that pgvector is installed in. */
export async function findVectorSchema(client: pg.ClientBase): Promise<string | undefined> {
  const { rows } = await client.query<{ name: string }>(
    `select extnamespace::regnamespace::text as name from pg_extension where extname = 'vector'`,
  );
  return rows[0]?.name;
}

async function installVector(client: pg.ClientBase): Promise<string> {
  await client.query('create extension vector schema public').catch((error: Error) => {
    if (!sqlState(error)) throw error;
    throw new SetupError(
      `Vayl needs pgvector 0.7 or later and could not install it (${error.message}). An administrator must run, in this database: CREATE EXTENSION vector;`,
    );
  });
  return 'public';
}

async function createSchema(client: pg.ClientBase): Promise<void> {
  const { rows } = await client.query<{ role: string; present: boolean }>(
    `select current_user as role, to_regnamespace('vayl') is not null as present`,
  );
  if (!rows[0]?.present) {
    await client.query('create schema vayl').catch((error: unknown) => {
      if (sqlState(error) !== INSUFFICIENT_PRIVILEGE) throw error;
      const role = pg.escapeIdentifier(rows[0]?.role ?? '');
      throw new SetupError(
        `This role cannot create a schema. An administrator must run, in this database: CREATE SCHEMA vayl AUTHORIZATION ${role};`,
      );
    });
  }
  await client.query(
    'create table if not exists vayl.migrations (position integer primary key, hash text not null, applied_at timestamptz not null default now())',
  );
}
