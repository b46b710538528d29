import { expect, onTestFinished, test } from 'vitest';
import { type ModelReply, type Script, startScriptedModel } from '../../../../tests/support/scripted-model.ts';
import { createRemoteEmbedder } from './remote.ts';

async function setUp(script: Script, timeoutMs?: number) {
  const server = await startScriptedModel(script);
  onTestFinished(() => server.close());
  return {
    server,
    embedder: createRemoteEmbedder({ baseUrl: server.openaiUrl, apiKey: 'own', model: 'm', timeoutMs }),
  };
}

const unit = Float32Array.of(0.6, 0.8);

test('a server that refuses dimensions and returns plain floats gives intact unit vectors, in order', async () => {
  const { embedder, server } = await setUp(({ body, texts }) =>
    'dimensions' in body ? { status: 400, error: 'dimensions' } : { vectors: texts.map((text) => [Number(text), 0]) },
  );
  const signs = Array.from({ length: 70 }, (_, i) => (i % 3 ? 1 : -1));
  expect(await embedder.embed(signs.map((sign) => `${sign * 5}`))).toEqual(
    signs.map((sign) => Float32Array.of(sign, 0)),
  );
  expect(server.requests[0]?.headers.authorization).toBe('Bearer own');
});

test('vectors that come as base64 are read the same', async () => {
  const encoded = Buffer.from(Float32Array.of(3, 4).buffer).toString('base64');
  const { embedder } = await setUp(({ texts }) => ({ vectors: texts.map(() => encoded) }));
  expect(await embedder.embed(['one', 'two'])).toEqual([unit, unit]);
});

test.each<[string, (texts: string[]) => ModelReply]>([
  ['refused', () => ({ status: 400, error: 'no' })],
  ['too large for the server', () => ({ status: 500, error: 'input is too large' })],
  ['given the wrong length', (texts) => ({ vectors: texts.map((text) => (text === 'bad' ? [1] : [3, 4])) })],
  ['left out', (texts) => ({ vectors: texts.slice(1).map(() => [3, 4]) })],
])('a text that is %s does not cost the others their vectors', async (_, fail) => {
  const { embedder } = await setUp(({ texts }) =>
    texts.includes('bad') ? fail(texts) : { vectors: texts.map(() => [3, 4]) },
  );
  expect(await embedder.embed(['a', 'bad', 'c'])).toEqual([unit, null, unit]);
});

test.each<[string, ModelReply]>([
  ['returned 3 dimensions where it gave 2 before', { vectors: [[1, 2, 3]] }],
  ['returned 0 vector(s) for 1 text(s)', { vectors: [] }],
  ['empty, all zeros or not numbers', { vectors: [['one', 'two']] }],
  ['model m is not loaded', { status: 500, error: 'model m is not loaded' }],
])('health says precisely what is wrong: %s', async (reason, reply) => {
  const { embedder, server } = await setUp(() => ({ vectors: [[3, 4]] }));
  expect(await embedder.prepare()).toBe(true);
  server.script = () => reply;
  expect(await embedder.embed(['a', 'b', 'c', 'd'])).toEqual([null, null, null, null]);
  expect(server.requests).toHaveLength(3);
  expect(await embedder.health()).toEqual({ ok: false, detail: expect.stringContaining(reason) });
});

test('a connection that the server drops is made again, once', async () => {
  const { embedder, server } = await setUp(() =>
    server.requests.length === 2 ? { vectors: [[3, 4]] } : { hangUp: true },
  );
  expect(await embedder.embed(['one'])).toEqual([unit]);
  expect(await embedder.embed(['two'])).toEqual([null]);
  expect(server.requests).toHaveLength(4);
});

test('an endless reply is cut off', async () => {
  const { embedder } = await setUp(() => ({ vectors: ['A'.repeat(33 * 2 ** 20)] }));
  expect((await embedder.health()).detail).toContain('sent a reply that is too long');
});

test('a vector too long for the store is not used', async () => {
  const { embedder } = await setUp(() => ({ vectors: [Array(16_001).fill(1)] }));
  expect(await embedder.embed(['a'])).toEqual([null]);
  expect((await embedder.health()).detail).toContain('at most 16000 can be stored');
});

test('a server that hangs delays one call, not each of them', async () => {
  const { embedder, server } = await setUp(() => new Promise(() => {}), 4000);
  expect([await embedder.embed(['a']), await embedder.embed(['b'])]).toEqual([[null], [null]]);
  expect(server.requests).toHaveLength(1);
  server.script = () => ({ vectors: [[3, 4]] });
  expect(await embedder.prepare()).toBe(true);
  expect(await embedder.embed(['c'])).toEqual([unit]);
});
