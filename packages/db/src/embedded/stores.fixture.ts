import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'esbuild';
import pg from 'pg';
import { afterAll, onTestFinished } from 'vitest';
import { type Embedded, openEmbedded } from './index.ts';
import type { Order } from './writer.fixture.ts';

// The bundles stay inside the package, where they can resolve its dependencies.
const dist = join(import.meta.dirname, '../../dist');
await mkdir(dist, { recursive: true });
const bundles = await mkdtemp(join(dist, 'embedded-'));
await build({
  entryPoints: ['store.worker.ts', 'writer.fixture.ts'].map((file) => join(import.meta.dirname, file)),
  outdir: bundles,
  bundle: true,
  splitting: true,
  packages: 'external',
  platform: 'node',
  format: 'esm',
});

export const worker = join(bundles, 'store.worker.js');
export const scratch = await mkdtemp(join(tmpdir(), 'vayl-embedded-'));
afterAll(async () => {
  for (const folder of [bundles, scratch]) await rm(folder, { recursive: true, force: true });
});

export async function openForTest(folder: string, stallMs?: number): Promise<Embedded> {
  const store = await openEmbedded({ folder, worker, stallMs });
  onTestFinished(store.close);
  return store;
}

export async function connect(store: Embedded): Promise<pg.Client> {
  const client = new pg.Client({ ...store.connection, pipeline: true });
  client.on('error', () => {});
  onTestFinished(() => void client.connection.stream.destroy());
  return client.connect();
}

export async function column(client: pg.Client, text: string): Promise<unknown[]> {
  return (await client.query({ text, rowMode: 'array' })).rows.map((row) => row[0]);
}

interface Report {
  done?: true;
  written?: string;
  refused?: string;
  code?: string;
}

/** Starts another process on the folder. It connects with its first order. */
export async function startProcess(folder: string) {
  const child = fork(join(bundles, 'writer.fixture.js'), [folder, worker], {
    execArgv: [],
    stdio: ['ignore', 'pipe', 'inherit', 'ipc'],
  });
  const ended = once(child, 'exit');
  const seen = { written: [] as string[], refused: [] as Report[], stdout: '' };
  child.stdout?.on('data', (text) => {
    seen.stdout += text;
  });
  child.on('message', (report: Report) => {
    if (report.written) seen.written.push(report.written);
    if (report.refused) seen.refused.push(report);
    if (report.done) child.emit('done');
  });
  const send = (order: Order) => void child.send(order);
  async function kill(): Promise<void> {
    child.kill('SIGKILL');
    await ended;
  }
  onTestFinished(kill);
  await once(child, 'done');

  return {
    seen,
    send,
    kill,
    signal: (signal: NodeJS.Signals) => child.kill(signal),
    async run(sql: string): Promise<void> {
      send({ sql });
      await once(child, 'done');
    },
    /** Resolves with the exit code once the process has run out of things to wait for. */
    async close(): Promise<number> {
      send('close');
      return (await ended)[0];
    },
  };
}
