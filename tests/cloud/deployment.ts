import { randomBytes } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { inject, onTestFinished } from 'vitest';
import type { Environment } from '../support/commands.ts';
import { type RestClient, restClient } from '../support/rest.ts';
import { type Server, startServer } from '../support/server.ts';
import { freePort, type Service, serviceFolder, startService } from '../support/services.ts';
import { newStore, query } from '../support/store.ts';

/** A new database, removed when the test ends. `admin` runs SQL in it as a superuser. */
export async function newDatabase(postgres = inject('postgres')) {
  const { env, remove } = await newStore(postgres);
  if (postgres === inject('postgres')) onTestFinished(remove);
  const url = String(env.VAYL_DATABASE_URL);
  return {
    url,
    name: new URL(url).pathname.slice(1),
    env: { ...env, VAYL_EMBEDDER: 'none' },
    admin: (sql: string, values?: unknown[]) => query(url, sql, values),
  };
}

export type TestDatabase = Awaited<ReturnType<typeof newDatabase>>;

/** Gives the database to a new role that is no superuser, and resolves to the settings that sign in as it. */
export async function ownedBy(database: TestDatabase, attributes = '') {
  const role = `owner_${randomBytes(6).toString('hex')}`;
  await database.admin(`create role ${role} login ${attributes}; alter database ${database.name} owner to ${role}`);
  const url = Object.assign(new URL(database.url), { username: role }).href;
  return { role, url, env: { ...database.env, VAYL_DATABASE_URL: url } };
}

/** PgBouncer in transaction mode, with two backends, in front of one database. It stops when the test ends. */
export async function startPooler(target: string): Promise<Service> {
  const [folder, port] = [await serviceFolder(), await freePort()];
  const { port: backend, username } = new URL(target);
  const settings = [
    '[databases]',
    `* = host=127.0.0.1 port=${backend} user=${username}`,
    '[pgbouncer]',
    'listen_addr = 127.0.0.1',
    `listen_port = ${port}`,
    'unix_socket_dir =',
    'auth_type = any',
    'pool_mode = transaction',
    'default_pool_size = 2',
    'server_round_robin = 1',
  ];
  await writeFile(join(folder, 'pgbouncer.ini'), `${settings.join('\n')}\n`);
  const url = Object.assign(new URL(target), { port }).href;
  const pooler = await startService(
    url,
    folder,
    [process.env.PGBOUNCER ?? '/usr/sbin/pgbouncer', 'pgbouncer.ini'],
    /process up/,
  );
  onTestFinished(async () => {
    // SIGINT would wait for the clients to leave.
    await pooler.interrupt('SIGKILL');
    await pooler.stop();
  });
  return pooler;
}

/** A server that stops when the test ends. */
export async function serverOn(env: Environment, key?: string): Promise<Server & { operator: RestClient }> {
  const server = await startServer(env, key);
  onTestFinished(async () => void (await server.stop()));
  return { ...server, operator: restClient(server.url, server.key) };
}
