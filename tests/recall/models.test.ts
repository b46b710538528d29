import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { restClient } from '../support/rest.ts';
import { wordVector } from '../support/scripted-model.ts';
import { shared } from '../support/suite.ts';
import { answer, type Given, tell, values, withModel } from './ask.ts';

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

/** "near N" is at a cosine of N thousandths from "probe", in a direction of its own. */
function gradedVector(text: string): number[] {
  const noise = (seed: string): number[] =>
    Array.from(createHash('shake256', { outputLength: 16 }).update(seed).digest()).flatMap((byte) =>
      Array.from({ length: 8 }, (_, bit) => ((byte >> bit) & 1) * 2 - 1),
    );
  const cosine = text === 'probe' ? 1 : Number(/near (\d+)/.exec(text)?.[1] ?? 0) / 1000;
  const probe = noise('probe');
  // Opposite signs in each pair of dimensions keep the two parts at right angles.
  return noise(text)
    .slice(0, 64)
    .flatMap((own, at) => {
      const [along, across] = [cosine * (probe[at] ?? 0), Math.sqrt(1 - cosine ** 2) * own];
      return [along + across, along - across];
    });
}

test('a small tenant gets its own best ten beside one with thousands of nearer vectors', async () => {
  const { client: large, server } = await withModel('embedder', ({ texts }) => ({ vectors: texts.map(gradedVector) }));
  const small = await server.operator.newTenant();
  const graded = (name: string, grades: number[]): Given[] =>
    grades.map((grade, i) => [`${name}x${i}`, `near ${grade}`]);
  const descending = (from: number): number[] => Array.from({ length: 12 }, (_, i) => from - i * 5);
  const bestTen = (from: number): string[] =>
    descending(from)
      .slice(0, 10)
      .map((grade) => `near ${grade}`);

  await tell(large, graded('best', descending(990)));
  for (let batch = 0; batch < 25; batch++) await tell(large, graded(`b${batch}`, Array(200).fill(700)));
  await tell(small, graded('own', descending(600)));
  expect(await values(small, 'probe')).toEqual(bestTen(600));
  expect(await values(large, 'probe')).toEqual(bestTen(990));
});
