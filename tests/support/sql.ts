import { openEmbedded } from '@vayl/db';
import pg from 'pg';
import { TENANT_LOCK } from '../../packages/db/src/connection/begin.ts';
import type { Environment } from './commands.ts';

const STORE_WORKER = new URL('../../apps/cli/dist/store.worker.js', import.meta.url);

export type Sql = <Row extends pg.QueryResultRow>(text: string, values?: unknown[]) => Promise<Row[]>;

/** A connection as the database's administrator, behind the back of any server that has this store open. */
export async function connected<T>(env: Environment, work: (client: pg.Client) => Promise<T>): Promise<T> {
  const embedded = env.VAYL_DB ? await openEmbedded({ folder: env.VAYL_DB, worker: STORE_WORKER }) : null;
  const client = new pg.Client(embedded?.connection ?? env.VAYL_DATABASE_URL);
  await client.connect();
  try {
    return await work(client);
  } finally {
    await client.end();
    await embedded?.close();
  }
}

/** One transaction on such a connection. */
export function asAdministrator<T>(env: Environment, work: (sql: Sql) => Promise<T>): Promise<T> {
  return connected(env, async (client) => {
    await client.query('begin');
    const result = await work(async (text, values) => (await client.query(text, values)).rows);
    await client.query('commit');
    return result;
  });
}

/** Each table's rows, as JSON. */
export type Dump = { table: string; rows: string }[];

const ofTenant = (name: string): string =>
  `tenant = (select id from vayl.tenants where name = ${pg.escapeLiteral(name)})`;

/** A tenant's rows in every table that has any. */
export function dumpTenant(env: Environment, tenant: string): Promise<Dump> {
  return asAdministrator(env, async (sql) => {
    await sql('set transaction isolation level repeatable read');
    const tables = await sql<{ name: string }>(`select attrelid::regclass::text as name from pg_attribute
      join pg_class on oid = attrelid where attname = 'tenant' and relkind = 'r' and relnamespace = 'vayl'::regnamespace`);
    const dump: Dump = [];
    for (const { name } of tables) {
      const [all] = await sql(
        `select coalesce(json_agg(t), '[]')::text as rows from ${name} t where ${ofTenant(tenant)}`,
      );
      dump.push({ table: name, rows: all?.rows });
    }
    return dump;
  });
}

/** Waits for the tenant's running writes, such as a sweep's, and keeps others out: they could undo what is done here. */
function withTenantAlone<T>(env: Environment, tenant: string, work: (sql: Sql) => Promise<T>): Promise<T> {
  return asAdministrator(env, async (sql) => {
    await sql(`select pg_advisory_xact_lock(${TENANT_LOCK}, id) from vayl.tenants where name = $1`, [tenant]);
    await sql('select from vayl.tenants where name = $1 for update', [tenant]);
    return work(sql);
  });
}

/** Puts a tenant's rows back as they were. */
export function restoreTenant(env: Environment, tenant: string, dump: Dump): Promise<void> {
  return withTenantAlone(env, tenant, async (sql) => {
    await sql('set local session_replication_role = replica');
    for (const { table, rows } of dump) {
      await sql(`delete from ${table} where ${ofTenant(tenant)}`);
      await sql(`insert into ${table} select * from json_populate_recordset(null::${table}, $1)`, [rows]);
    }
  });
}

/** Runs statements in which `$own` stands for the condition that a row is this tenant's. */
export function tamper(env: Environment, tenant: string, statements: string): Promise<unknown> {
  return withTenantAlone(env, tenant, (sql) => sql(statements.replaceAll('$own', ofTenant(tenant))));
}
