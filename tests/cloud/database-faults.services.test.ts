import pg from 'pg';
import { expect, onTestFinished, test, vi } from 'vitest';
import { get, post, send } from '../http/wire.ts';
import { PATIENTLY } from '../support/patience.ts';
import { startPostgres } from '../support/services.ts';
import { burst } from './burst.ts';
import { newDatabase, serverOn, type TestDatabase } from './deployment.ts';
import { route } from './route.ts';

const facts = ['editor', 'shell', 'font'].map((subject) => ({ subject, value: 'first' }));
const POOL_SIZE = 10;

/** Makes each write stop at its last statement, the audit entry, until the returned function is called. */
async function stallWrites({ url, admin }: TestDatabase): Promise<() => Promise<void>> {
  await admin(`create function stall() returns trigger language plpgsql
      as 'begin perform pg_advisory_xact_lock_shared(7); return new; end';
    create trigger stall before insert on vayl.audit for each row when (new.action = 'remember') execute function stall()`);
  const holder = new pg.Client(url).on('error', () => {});
  await holder.connect();
  await holder.query('select pg_advisory_lock(7)');
  const release = () => holder.end();
  onTestFinished(release);
  return release;
}

async function untilStalled({ admin, name }: TestDatabase, writes: number): Promise<void> {
  const waiting = `select from pg_stat_activity where datname = $1 and wait_event_type = 'Lock'`;
  await vi.waitFor(async () => expect(await admin(waiting, [name])).toHaveLength(writes), PATIENTLY);
}

test.each([
  ['restarts', 'SIGINT'],
  ['crashes', 'SIGQUIT'],
] as const)('when Postgres %s during a write, none of it is kept and the server carries on', async (_, signal) => {
  const postgres = await startPostgres(['fsync=off']);
  onTestFinished(postgres.stop);
  const database = await newDatabase(postgres.url);
  const { operator, url } = await serverOn(database.env);
  await stallWrites(database);
  const write = operator.call('remember', { facts });
  await untilStalled(database, 1);

  await postgres.interrupt(signal);
  const reply = await write;
  expect((await send(url, get('/readyz'))).status).toBe(503);
  await postgres.resume();
  expect((await send(url, get('/readyz'))).status).toBe(200);

  // In an orderly shutdown the lock's holder may go first, and the write then commits whole.
  const kept = reply.status === 200 ? 3 : 0;
  expect([200, 503]).toContain(reply.status);
  expect((await operator.data('list_memories')).facts).toHaveLength(kept);
  expect(await database.admin('select from vayl.messages')).toHaveLength(kept / 3);
  await operator.data('remember', { facts });
  expect((await operator.data('list_memories')).facts).toHaveLength(3);
});

test('a database that hangs fails calls and readiness by the deadline, and is used again once it answers', async () => {
  const database = await newDatabase();
  const path = await route(database.url);
  // The key is issued without the short deadline, which a slow machine could miss.
  const { key } = await serverOn(database.env);
  const { operator, url } = await serverOn({ ...database.env, VAYL_DATABASE_URL: path.url, VAYL_DB_TIMEOUT: '2' }, key);
  await burst([operator], 10);

  path.hung = true;
  const [write, probe] = await Promise.all([operator.call('remember', { facts }), send(url, get('/readyz'))]);
  expect([write.status, probe.status]).toEqual([503, 503]);
  path.hung = false;
  await vi.waitFor(async () => expect((await operator.call('remember', { facts })).status).toBe(200), PATIENTLY);
});

test('a tenant whose writes are stuck leaves a connection for others, and is refused with Retry-After', async () => {
  const database = await newDatabase();
  const { operator, url } = await serverOn({ ...database.env, VAYL_DB_TIMEOUT: '600' });
  const [busy, quiet] = [await operator.newTenant(), await operator.newTenant()];
  const release = await stallWrites(database);
  const writes = Array.from({ length: POOL_SIZE + 2 }, (_, i) =>
    send(url, post('/v1/tools/remember', busy.key, { user_id: `user_${i}`, facts })),
  );

  // No write can finish, so the first answer is to one that found no connection and has given up waiting.
  expect(await Promise.race(writes)).toMatchObject({ status: 429, headers: { 'retry-after': '1' } });
  expect((await quiet.call('list_memories')).status).toBe(200);
  await expect.poll(async () => (await send(url, get('/readyz'))).status).toBe(200);

  await release();
  const stored = (await Promise.all(writes)).filter(({ status }) => status === 200);
  expect(stored).not.toEqual([]);
  expect(await database.admin('select from vayl.messages')).toHaveLength(stored.length);
});

test('a full disk and a server that has become read-only are outages, and writes resume after them', async () => {
  const database = await newDatabase();
  const { operator } = await serverOn(database.env);
  for (const condition of ['disk_full', 'read_only_sql_transaction']) {
    await database.admin(`create or replace function refuse() returns trigger language plpgsql as 'begin raise ${condition}; end';
      create trigger refuse before insert on vayl.facts execute function refuse()`);
    expect(await operator.call('remember', { facts })).toMatchObject({
      status: 503,
      text: expect.stringContaining(condition),
    });
    await database.admin('drop trigger refuse on vayl.facts');
  }
  expect((await operator.data('remember', { facts })).changes).toHaveLength(3);
});
