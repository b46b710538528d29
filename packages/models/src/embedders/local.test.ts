import { createHash } from 'node:crypto';
import { mkdir, mkdtemp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import type { ServerResponse } from 'node:http';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { serveOnLoopback } from '../../../../tests/support/loopback.ts';
import { createLocalEmbedder } from './local.ts';

const pin = (path: string) => ({ path, sha256: createHash('sha256').update(path).digest('hex') });
const model = { name: 'tiny', repository: 'a/b', revision: 'r', tokenizer: pin('words'), weights: pin('weights') };

/** Stands in for inference, which `local.services.test.ts` runs for real. */
const worker = new URL(
  `data:text/javascript,import { parentPort } from 'node:worker_threads';
  parentPort.on('message', (text) => {
    if (text === 'crash') throw new Error('out of memory');
    parentPort.postMessage(Float32Array.of(text.length));
  });
  parentPort.postMessage('test');`,
);

/** A hub whose files hold their own names. */
async function setUp(serve = (response: ServerResponse, name: string): unknown => response.end(name)) {
  const requests: string[] = [];
  const hub = await serveOnLoopback(({ url = '' }, response) => {
    requests.push(url);
    serve(response, basename(url));
  });
  const folder = await mkdtemp(join(tmpdir(), 'vayl-models-'));
  onTestFinished(async () => {
    await hub.close();
    await rm(folder, { recursive: true });
  });
  const start = () => {
    const embedder = createLocalEmbedder({ folder, worker, model, hub: hub.url, retryMs: 5 });
    onTestFinished(() => embedder.close());
    return embedder;
  };
  return { start, requests, files: join(folder, 'a/b') };
}

test('only prepare downloads, and a later start uses the files at once', async () => {
  const { start, requests } = await setUp();
  const first = start();
  expect(await first.embed(['abc'])).toEqual([null]);
  expect(await first.health()).toEqual({ ok: false, detail: expect.stringContaining('not downloaded') });
  expect(requests).toEqual([]);

  expect(await first.prepare()).toBe(true);
  expect(await start().embed(['abc', 'a'])).toEqual([Float32Array.of(3), Float32Array.of(1)]);
  expect(requests).toEqual(['/a/b/resolve/r/words', '/a/b/resolve/r/weights']);
});

test('a stalled download holds up neither embedding nor closing', async () => {
  const { start, requests } = await setUp(() => {});
  const embedder = start();
  const prepared = embedder.prepare();
  await expect.poll(() => requests.length).toBe(1);
  expect(await embedder.embed(['abc'])).toEqual([null]);
  expect((await embedder.health()).detail).toContain('is downloading');
  await embedder.close();
  expect(await prepared).toBe(false);
});

test('a file that is not the pinned one is never kept', async () => {
  const { start, files } = await setUp((response) => response.end('<html>Sign in</html>'));
  const embedder = start();
  expect(await embedder.prepare()).toBe(false);
  expect((await embedder.health()).detail).toContain('does not match its pinned SHA-256');
  await expect(readdir(files)).rejects.toThrow('ENOENT');
});

test('the model arrives by itself once the hub is back', async () => {
  let status = 503;
  const { start } = await setUp((response, name) => response.writeHead(status).end(name));
  const embedder = start();
  expect(await embedder.prepare()).toBe(false);
  expect((await embedder.health()).detail).toContain('the hub answered 503');
  status = 200;
  await expect.poll(() => embedder.embed(['abc'])).toEqual([Float32Array.of(3)]);
});

test('simultaneous downloads mend a damaged file and clear what a killed one left', async () => {
  const { start, files } = await setUp();
  await mkdir(files, { recursive: true });
  await writeFile(join(files, 'weights'), 'wei');
  await writeFile(join(files, 'weights.part-1'), 'w');
  expect(await Promise.all([start(), start(), start()].map((each) => each.prepare()))).toEqual([true, true, true]);
  expect((await readdir(files)).sort()).toEqual(['weights', 'words']);
  expect(await readFile(join(files, 'weights'), 'utf8')).toBe('weights');
});

test('embedding resumes after the thread crashes', async () => {
  const embedder = (await setUp()).start();
  await embedder.prepare();
  expect(await embedder.embed(['a', 'crash', 'b'])).toEqual([Float32Array.of(1), null, null]);
  await expect.poll(() => embedder.embed(['abc'])).toEqual([Float32Array.of(3)]);
});
