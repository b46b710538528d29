import { expect, test } from 'vitest';
import { answer, tell, values, withModel } from '../recall/ask.ts';
import { current } from '../support/memory.ts';
import { restClient } from '../support/rest.ts';
import { wordVector } from '../support/scripted-model.ts';
import { replica } from '../support/suite.ts';

test('a fact that the embedder refuses is found by keyword, and by meaning once it has its vector', async () => {
  const vectors = (texts: string[]) => texts.map((text) => wordVector(/Civic|wheels/.test(text) ? 'cars' : text));
  const { client, model } = await withModel('embedder', ({ texts }) =>
    texts.some((text) => text.includes('Civic')) ? { status: 400, error: 'refused' } : { vectors: vectors(texts) },
  );
  await tell(client, [
    ['editor', 'Helix'],
    ['car', 'Civic'],
    ['shell', 'fish'],
  ]);
  const found = await Promise.all(['editor', 'car', 'shell'].map((subject) => values(client, `Which ${subject}?`)));
  expect(found).toEqual([['Helix'], ['Civic'], ['fish']]);
  const inOtherWords = () => values(client, 'What wheels have I got?');
  expect(await inOtherWords()).toEqual([]);

  model.script = ({ texts }) => ({ vectors: vectors(texts) });
  await expect.poll(inOtherWords).toEqual(['Civic']);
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
