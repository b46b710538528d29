import { existsSync } from 'node:fs';
import { mkdir, readdir, writeFile } from 'node:fs/promises';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { claim } from './lock.ts';
import { column, connect, openForTest, scratch, startProcess } from './stores.fixture.ts';

// Too long for a socket path. Making a store takes seconds, so most of the tests share this one.
const folder = join(scratch, 'a-long-folder-name-'.repeat(8));
const NOTES = 'create table if not exists notes (note text primary key)';
const until = (condition: () => boolean) => vi.waitUntil(condition, { timeout: 120_000, interval: 5 });

type Process = Awaited<ReturnType<typeof startProcess>>;

async function eachWritesMore(processes: Process[]): Promise<void> {
  const targets = processes.map(({ seen }) => ({ seen, count: seen.written.length + 20 }));
  await until(() => targets.every(({ seen, count }) => seen.written.length >= count));
}

async function storedNotes(): Promise<Set<unknown>> {
  return new Set(await column(await connect(await openForTest(folder)), 'select note from notes'));
}

async function lostWrites(processes: Process[]): Promise<string[]> {
  const stored = await storedNotes();
  return processes.flatMap(({ seen }) => seen.written).filter((note) => !stored.has(note));
}

test('two processes that start together on a new store both write, print nothing and exit', async () => {
  const both = await Promise.all([startProcess(folder), startProcess(folder)]);
  await Promise.all(both.map((each) => each.run(NOTES)));
  for (const [index, each] of both.entries()) each.send({ writeAs: `together${index}` });
  await eachWritesMore(both);
  expect(await Promise.all(both.map((each) => each.close()))).toEqual([0, 0]);
  expect(both.map(({ seen }) => seen.stdout)).toEqual(['', '']);
  expect(await lostWrites(both)).toEqual([]);
});

test('a closing owner finishes the running transaction and refuses the rest with 57P01', async () => {
  const store = await openForTest(folder);
  const [running, queued, idle] = [await connect(store), await connect(store), await connect(store)];
  await running.query(`${NOTES}; begin; insert into notes values ('running')`);
  const refused = queued.query(`insert into notes values ('queued')`).catch((error) => error);
  const dismissed = new Promise((resolve) => idle.once('error', resolve));
  const closed = store.close();
  expect(await refused).toMatchObject({ severity: 'FATAL', code: '57P01' });
  expect(await dismissed).toMatchObject({ severity: 'FATAL', code: '57P01' });
  await running.query('commit');
  await closed;

  await expect(connect(store)).rejects.toThrow('closed');
  expect(existsSync(join(folder, 'postgres/postmaster.pid'))).toBe(false);
  const stored = await storedNotes();
  expect([stored.has('running'), stored.has('queued')]).toEqual([true, false]);
});

test('another process takes over when the owner exits', async () => {
  const [owner, other] = await Promise.all([startProcess(folder), startProcess(folder)]);
  await owner.run(NOTES);
  other.send({ writeAs: 'heir' });
  await eachWritesMore([other]);
  expect(await owner.close()).toBe(0);
  await eachWritesMore([other]);
  await other.close();

  const stored = await storedNotes();
  expect([...stored].filter((note) => String(note).startsWith('heir')).sort()).toEqual(other.seen.written.sort());
});

test('a client takes over from an owner that hangs up as soon as it is reached', async () => {
  const leaving = createServer((socket) => {
    socket.destroy();
    leaving.close();
  });
  expect(await claim(folder, leaving)).toBe(true);
  expect(await column(await connect(await openForTest(folder)), 'select 1')).toEqual([1]);
});

test('an owner killed in a transaction leaves what it committed and nothing else', async () => {
  const owner = await startProcess(folder);
  await owner.run(`${NOTES}; insert into notes values ('committed')`);
  await owner.run(`begin; insert into notes values ('uncommitted')`);
  await owner.kill();
  const stored = await storedNotes();
  expect([stored.has('committed'), stored.has('uncommitted')]).toEqual([true, false]);
});

test('no acknowledged write is lost while busy processes are killed and race to take over', async () => {
  const all = await Promise.all([0, 1, 2, 3].map(() => startProcess(folder)));
  await all[0]?.run(NOTES);
  for (const [index, each] of all.entries()) each.send({ writeAs: `racer${index}` });
  for (const [index, each] of all.entries()) {
    await eachWritesMore(all.slice(index));
    await each.kill();
  }
  expect(await lostWrites(all)).toEqual([]);
});

test('a kill during the first start leaves a folder that starts afresh', async () => {
  const fresh = join(scratch, 'interrupted');
  const first = await startProcess(fresh);
  first.send({ sql: 'select 1' });
  await until(() => existsSync(join(fresh, 'postgres.new/base')));
  await first.kill();
  expect(existsSync(join(fresh, 'postgres'))).toBe(false);

  expect(await column(await connect(await openForTest(fresh)), 'select 1')).toEqual([1]);
  expect((await readdir(fresh)).sort()).toEqual(['lock', 'postgres']);
});

test('a store from another version of Postgres is refused with the reason', async () => {
  const old = join(scratch, 'old');
  await mkdir(join(old, 'postgres'), { recursive: true, mode: 0o700 });
  await writeFile(join(old, 'postgres/PG_VERSION'), '16\n');
  await writeFile(join(old, 'postgres/postgresql.conf'), '');
  await expect(connect(await openForTest(old))).rejects.toThrow(/Cannot open the embedded store.*incompatible/);
});
