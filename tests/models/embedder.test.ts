import { expect, test, vi } from 'vitest';
import { answer, tell, values, withModel } from '../recall/ask.ts';
import { current } from '../support/memory.ts';
import { PATIENTLY } from '../support/patience.ts';
import { restClient } from '../support/rest.ts';
import { wordVector } from '../support/scripted-model.ts';
import { replica } from '../support/suite.ts';

test('a fact that the embedder refuses is stored with the others, and gets its vector later', async () => {
  let [refusing, embedded] = [true, false];
  const { client } = await withModel('embedder', ({ texts }) => {
    if (!texts.some((text) => text.includes('Civic'))) return undefined;
    embedded = !refusing;
    // The write gives up on it once it has been refused by itself.
    if (texts.length === 1) refusing = false;
    return embedded ? undefined : { status: 400, error: 'refused' };
  });
  await tell(client, [
    ['editor', 'Helix'],
    ['car', 'Civic'],
    ['shell', 'fish'],
  ]);
  expect(await current(client)).toEqual(['car=Civic', 'editor=Helix', 'shell=fish']);
  await vi.waitFor(() => expect(embedded).toBe(true), PATIENTLY);
  expect(await values(client, 'Which car?')).toEqual(['Civic']);
});

test('a new value replaces the old one although their vectors are identical', async () => {
  const { client } = await withModel('embedder', ({ texts }) => ({ vectors: texts.map(() => wordVector('same')) }));
  for (const size of [25, 26]) await client.data('remember', { text: `The upload cap is ${size} MB` });
  expect(await current(client)).toEqual(['upload_cap=26 MB']);
  expect(await answer(client, 'What is the upload cap?')).toContain('26 MB');
});

test('an embedder whose vectors change length is named by health, and writes and recall go on', async () => {
  const { client, model } = await withModel('embedder');
  await tell(client, [['editor', 'Helix']]);
  model.script = ({ texts }) => ({ vectors: texts.map((text) => wordVector(text, 128)) });
  await tell(client, [['shell', 'fish']]);
  expect(await values(client, 'Which shell?')).toEqual(['fish']);
  expect(await client.text('health')).toContain('returned 128 dimensions where it gave 384');
});

test('recall goes on when a restart finds another model, of another size, under the same name', async () => {
  const before = await withModel('embedder');
  await tell(before.client, [['editor', 'Helix']]);
  await before.server.stop();
  before.model.script = ({ texts }) => ({ vectors: texts.map((text) => wordVector(text, 128)) });
  const client = restClient((await replica(before.server.env)).url, before.client.key);
  await tell(client, [['shell', 'fish']]);
  expect(await values(client, 'Which editor?')).toEqual(['Helix']);
  expect((await client.call('search_knowledge', { query: 'editor' })).text).toContain('Helix');
});
