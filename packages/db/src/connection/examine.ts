import type pg from 'pg';
import { type DatabaseOptions, verifyStore } from '../database.ts';
import { SetupError, withoutParameters } from '../errors.ts';
import { store } from '../schema/control.ts';
import { ASK, findVectorSchema, pendingMigrations, readMigrations, schemaStanding } from './migrate.ts';
import { createPool } from './pool.ts';
import { standing } from './restricted-role.ts';
import type { Session } from './session.ts';

export interface Examined {
  part: string;
  ok: boolean;
  /** When not ok, it says what an operator must do. */
  detail: string;
}

/** Whether `openDatabase` would succeed, part by part. It only reads. Rejects when there is no connection. */
export async function examineDatabase(options: DatabaseOptions): Promise<Examined[]> {
  const pool = createPool(options.connection, options.deadlineMs);
  const parts: Record<string, (session: Session) => Promise<string>> = {
    database: ({ client }) => server(client),
    pgvector: ({ client }) => vector(client),
    role: ({ client }) => role(client),
    schema: ({ client }) => schema(client, options.migrations),
    'master key': (session) => key(session, options),
  };
  return pool
    .use(async (session) => {
      const found: Examined[] = [];
      for (const [part, examine] of Object.entries(parts)) {
        try {
          found.push({ part, ok: true, detail: await examine(session) });
        } catch (thrown) {
          const { message } = withoutParameters(thrown) as Error;
          const advice = thrown instanceof SetupError ? '' : '. Connect as the role that owns the schema vayl.';
          found.push({ part, ok: false, detail: message + advice });
        }
      }
      return found;
    })
    .finally(pool.close);
}

async function holds(client: pg.ClientBase, condition: string): Promise<boolean> {
  return (await client.query(`select where ${condition}`)).rows.length > 0;
}

const SUPERUSER = `current_setting('is_superuser')::boolean`;

async function server(client: pg.ClientBase): Promise<string> {
  if (await holds(client, `current_setting('transaction_read_only')::boolean`)) {
    throw new SetupError('This connection is read-only. Point VAYL_DATABASE_URL at the primary.');
  }
  return `Postgres ${(await client.query('show server_version')).rows[0].server_version}`;
}

async function vector(client: pg.ClientBase): Promise<string> {
  const installedIn = await findVectorSchema(client);
  if (installedIn) return `installed in the schema ${installedIn}`;
  const offered = `select from pg_available_extension_versions where name = 'vector'`;
  if (!(await holds(client, `exists (${offered})`))) {
    throw new SetupError('This server has no pgvector. Install its package, 0.7 or later, beside Postgres.');
  }
  const trusted = `exists (${offered} and trusted) and has_database_privilege(current_database(), 'create')`;
  if (await holds(client, `${SUPERUSER} or ${trusted}`)) return 'will be installed on first start';
  throw new SetupError(`It is not installed, and that takes a superuser. ${ASK} CREATE EXTENSION vector;`);
}

async function role(client: pg.ClientBase): Promise<string> {
  const { login, bypasses, ready } = await standing(client);
  if (!bypasses) return `row-level security binds ${login}`;
  const mayCreateRoles = `${SUPERUSER} or (select rolcreaterole from pg_roles where rolname = current_user)`;
  if (ready || (await holds(client, mayCreateRoles))) return `${login} drops to a role that row-level security binds`;
  throw new SetupError(
    `Row-level security does not bind this role. ${ASK} ALTER ROLE ${client.escapeIdentifier(login)} NOBYPASSRLS;`,
  );
}

async function schema(client: pg.ClientBase, folder: string): Promise<string> {
  const { length: pending } = await pendingMigrations(client, readMigrations(folder));
  if (pending === 0) return 'up to date';
  const { role, present } = await schemaStanding(client);
  const [privilege, grant] = present
    ? [`has_schema_privilege('vayl', 'create')`, `GRANT ALL ON SCHEMA vayl TO ${role}`]
    : [`has_database_privilege(current_database(), 'create')`, `CREATE SCHEMA vayl AUTHORIZATION ${role}`];
  if (await holds(client, privilege)) return `${pending} migration(s) will be applied on the next start`;
  throw new SetupError(`This role cannot apply the ${pending} pending migration(s). ${ASK} ${grant};`);
}

async function key({ client, db }: Session, options: DatabaseOptions): Promise<string> {
  const [found] = (await holds(client, `to_regclass('vayl.store') is not null`)) ? await db.select().from(store) : [];
  if (!found) return 'the store is empty, and will take this key';
  return `opens the store; encryption is ${verifyStore(found, options) ? 'on' : 'off'}`;
}
