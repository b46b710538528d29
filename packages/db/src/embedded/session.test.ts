import { once } from 'node:events';
import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type pg from 'pg';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { type Embedded, openEmbedded } from './index.ts';
import { column, connect, scratch, startProcess, worker } from './stores.fixture.ts';

const folder = join(scratch, 'store');
let store: Embedded;
beforeAll(async () => {
  store = await openEmbedded({ folder, worker, stallMs: 5000 });
});
afterAll(() => store.close());

async function withTable(name: string): Promise<pg.Client> {
  const client = await connect(store);
  await client.query(`create table ${name} (id int primary key)`);
  return client;
}

/** Each query's command tag, or its error code. */
function outcomes(...queries: Promise<pg.QueryResult>[]): Promise<string[]> {
  return Promise.all(queries.map((query) => query.then(({ command }) => command).catch(({ code }) => code)));
}

describe('a client of the embedded store', () => {
  test('can use pgvector', async () => {
    const client = await connect(store);
    await client.query('create extension vector');
    expect(await column(client, `select '[0,3]'::halfvec <-> '[4,0]'`)).toEqual([5]);
  });

  test('is told the process id that the session reports', async () => {
    const client = await connect(store);
    expect(client).toHaveProperty('processID', (await column(client, 'select pg_backend_pid()'))[0]);
  });

  test('sees an error in a pipeline abort that transaction and no other', async () => {
    const client = await withTable('piped');
    const insert = (id: number) => client.query('insert into piped values ($1)', [id]);
    const tags = await outcomes(
      client.query('begin'),
      insert(1),
      insert(1),
      insert(2),
      client.query('commit'),
      client.query('selec $1', [1]),
      insert(3),
    );
    expect(tags).toEqual(['BEGIN', 'INSERT', '23505', '25P02', 'ROLLBACK', '42601', 'INSERT']);
    expect(await column(client, 'select id from piped')).toEqual([3]);
  });

  test('sends and receives values of many megabytes', async () => {
    const value = Buffer.alloc(5_000_000, 'Z\0\0\0\x05I');
    const { rows } = await (await connect(store)).query('select $1::bytea as value', [value]);
    expect(value.equals(rows[0].value)).toBe(true);
  });

  test("never sees another client's open transaction or its local settings", async () => {
    const [first, second] = [await withTable('isolated'), await connect(store)];
    await first.query(`begin; set local app.tenant = 'a'; insert into isolated values (1)`);
    const seen = column(second, `select count(*) || current_setting('app.tenant') from isolated`);
    await first.query('select 1');
    await first.query('rollback');
    expect(await seen).toEqual(['0']);
  });

  test("gets a turn in the middle of another client's long pipeline", async () => {
    const [greedy, modest] = [await withTable('turns'), await connect(store)];
    // Neither runs until both have asked.
    const gate = await connect(store);
    await gate.query('begin');
    const many = Array.from({ length: 200 }, (_, id) => greedy.query('insert into turns values ($1)', [id]));
    const counted = column(modest, 'select count(*)::int from turns');
    await gate.query('select 1');
    await gate.query('commit');
    const [count] = await counted;
    await Promise.all(many);
    expect(count).toBeLessThan(200);
  });

  test('has its own statement names, which are freed when it leaves', async () => {
    const [first, second] = [await connect(store), await connect(store)];
    await first.query({ name: 'same', text: 'select 1 as n' });
    await second.query({ name: 'same', text: 'select 2 as n' });
    expect((await first.query({ name: 'same', text: 'select 1 as n' })).rows).toEqual([{ n: 1 }]);
    await first.end();
    await expect.poll(() => column(second, 'select statement from pg_prepared_statements')).toEqual(['select 2 as n']);
  });

  test('is rolled back when it disconnects', async () => {
    const client = await withTable('abandoned');
    await client.query('begin; insert into abandoned values (1)');
    client.connection.stream.destroy();
    expect(await column(await connect(store), 'select id from abandoned')).toEqual([]);
  });

  test('is rolled back when it disconnects before its Sync', async () => {
    const { connection } = await withTable('unsynced');
    connection.removeAllListeners('parseComplete').removeAllListeners('commandComplete');
    connection.parse({ name: '', text: 'insert into unsynced values (1)', types: [] }, false);
    connection.bind({}, false);
    connection.execute({}, false);
    connection.flush();
    await once(connection, 'commandComplete');
    connection.stream.destroy();
    expect(await column(await connect(store), 'select id from unsynced')).toEqual([]);
  });

  test.skipIf(process.platform === 'win32')('is not blocked for good by a stopped process', async () => {
    const client = await withTable('stalled');
    const other = await startProcess(folder);
    await other.run('begin; insert into stalled values (1)');
    other.signal('SIGSTOP');
    expect(await column(client, 'select id from stalled')).toEqual([]);
  });

  test('gets an ordinary error from runaway recursion', async () => {
    const client = await connect(store);
    await client.query('create function forever() returns int language plpgsql as $$begin return forever(); end$$');
    expect(await outcomes(client.query('select forever()'), client.query('select 1'))).toEqual(['54001', 'SELECT']);
  });

  test('can connect again after Postgres itself has failed', async () => {
    const client = await withTable('survivor');
    await client.query('insert into survivor values (1)');
    await expect(client.query('copy survivor from stdin')).rejects.toThrow('terminated');
    expect(await column(await connect(store), 'select id from survivor')).toEqual([1]);
  });
});

describe('the embedded store', () => {
  test('analyses and vacuums tables as they change', async () => {
    const client = await withTable('churned');
    const stat = (name: string) => () =>
      column(client, `select ${name}::int from pg_stat_user_tables where relname = 'churned'`);
    await client.query('insert into churned select generate_series(1, 900)');
    await expect.poll(stat('analyze_count')).toEqual([1]);
    await client.query('delete from churned');
    await expect.poll(stat('vacuum_count')).toEqual([1]);
  });

  test('keeps its write-ahead log bounded', async () => {
    const client = await connect(store);
    for (let round = 0; round < 16; round++) {
      await client.query(`select pg_logical_emit_message(true, 'filler', repeat('x', 16000000))`);
    }
    const segments = async () => (await readdir(join(folder, 'postgres/pg_wal'))).length;
    await expect.poll(segments).toBeLessThan(12);
  });

  test.skipIf(process.platform === 'win32')('keeps its files and its socket from other users', async () => {
    await connect(store);
    for (const name of ['postgres', 'lock', 'lock/owner']) {
      expect((await stat(join(folder, name))).mode & 0o777).toBe(0o700);
    }
  });
});
