import { execFile } from 'node:child_process';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { createLocalEmbedder } from './local.ts';

const folder = join(homedir(), '.cache/vayl/models');
const worker = new URL('../../../../apps/cli/dist/embed.worker.js', import.meta.url);
const embedder = createLocalEmbedder({ folder, worker, hub: process.env.HF_ENDPOINT });

beforeAll(async () => expect(await embedder.prepare(), (await embedder.health()).detail).toBe(true));
afterAll(() => embedder.close());

async function cosine(...texts: [string, string]): Promise<number> {
  const [a, b] = await embedder.embed(texts);
  return a && b ? a.reduce((sum, value, i) => sum + value * (b[i] ?? 0), 0) : Number.NaN;
}

test('a question is near its answer and far from other facts, with no word in common', async () => {
  expect(await cosine('Which vehicle is mine?', 'I drive a Volvo')).toBeGreaterThan(0.3);
  expect(await cosine('Which vehicle is mine?', 'Billing uses Postgres')).toBeLessThan(0.15);
});

test.each(['', '\0\ud83d', '发布窗口', 'word '.repeat(20_000)])('odd text %# gets a unit vector', async (text) => {
  expect(await cosine(text, text)).toBeCloseTo(1);
});

test('concurrent callers each get their own vectors', async () => {
  const texts = ['tea', 'a much longer sentence about databases', 'Lisbon'];
  const apart = await Promise.all(texts.map((text) => embedder.embed([text])));
  expect(apart.flat()).toEqual(await embedder.embed(texts));
});

test('a process that never closes the embedder still exits, with nothing else on stdout', async () => {
  const script = `import { createLocalEmbedder } from '${new URL('local.ts', import.meta.url)}';
    const embedder = createLocalEmbedder({ folder: process.argv[1], worker: new URL('${worker}') });
    console.log((await embedder.embed(['hello']))[0].length);`;
  const args = ['--input-type=module', '--eval', script, folder];
  expect((await promisify(execFile)(process.execPath, args)).stdout).toBe('384\n');
});
