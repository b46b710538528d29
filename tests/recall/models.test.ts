import { expect, test } from 'vitest';
import { restClient } from '../support/rest.ts';
import { wordVector } from '../support/scripted-model.ts';
import { shared } from '../support/suite.ts';
import { answer, tell, values, withModel } from './ask.ts';

test('a chat model answers in one call, and sees no retired, expired or waiting fact', async () => {
  const { client, model } = await withModel('chat');
  await tell(client, [['state', 'Redux']]);
  await tell(client, [['state', 'Zustand']]);
  await tell(client, [['state_trial', 'Jotai']], { observed_at: '2024-01-01', expires_at: '2024-02-01' });
  await client.text('remember', { facts: [{ subject: 'state', value: 'MobX', confidence: 0.3 }] });

  expect(await answer(client, 'What do we use for state?')).toBe('Zustand');
  expect(await answer(client, 'How deep do I plant tulip bulbs?')).toBeNull();
  expect(model.requests.map(({ input }) => input.facts?.map(({ value }) => value))).toEqual([['Zustand']]);
});

test('a fact that may replace another comes first, even with none of the words asked, and the reply says so', async () => {
  const { client: writer, model } = await withModel('chat');
  const client = restClient(shared.url, writer.key);
  const [old] = await tell(client, [['office_network', 'Heron']]);
  // The message does not name the old fact, so the model's wish to retire it only leaves a doubt.
  model.script = () => ({ json: { facts: [{ subject: 'wifi', value: 'Kestrel', targets: [old] }] } });
  const said = await writer.data('remember', { text: 'The wifi in the office is Kestrel.' });
  const { text, data } = await client.call('recall', { question: 'office network?' });
  expect(data.facts.map(({ id }: { id: number }) => id)).toEqual([said.changes[0].id, old]);
  expect(text).toContain(`may replace #${old}`);
});

/** Texts on one topic are close. As under some real models, so are any two texts. */
function crowdedVector(text: string): number[] {
  const topic = /Civic|wheels/.test(text) ? 'cars' : text;
  const [shared, own] = [wordVector('shared'), wordVector(topic.replace(/\W/g, ''))];
  return shared.map((value, at) => 2 * value + (own[at] ?? 0));
}

test('the floor holds under an embedder that scores unrelated texts 0.8', async () => {
  const { client } = await withModel('embedder', ({ texts }) => ({ vectors: texts.map(crowdedVector) }));
  await tell(client, [
    ['car', 'Honda Civic'],
    ['editor', 'Helix'],
  ]);
  expect(await values(client, 'What wheels have I got?')).toEqual(['Honda Civic']);
  expect(await values(client, 'How deep do I plant tulip bulbs?')).toEqual([]);
});

test('recall goes on by keyword while the embedder fails', async () => {
  const { client, model } = await withModel('embedder');
  await tell(client, [['editor', 'Helix']]);
  model.script = () => ({ status: 400, error: 'no' });
  expect(await answer(client, 'Which editor?')).toBe('editor = Helix');
});
