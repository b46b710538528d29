import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { type RestClient, restClient } from '../support/rest.ts';
import type { Script } from '../support/scripted-model.ts';
import { replica } from '../support/suite.ts';
import { type Given, tell, values, withModel } from './ask.ts';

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
    .slice(0, 60)
    .flatMap((own, at) => {
      const [along, across] = [cosine * (probe[at] ?? 0), Math.sqrt(1 - cosine ** 2) * own];
      return [along + across, along - across];
    });
}

const byGrade: Script = ({ texts }) => ({ vectors: texts.map(gradedVector) });
const graded = (name: string, grades: number[]): Given[] => grades.map((grade, i) => [`${name}x${i}`, `near ${grade}`]);
const descending = (from: number): number[] => Array.from({ length: 12 }, (_, i) => from - i * 5);
const bestTen = (from: number): string[] =>
  descending(from)
    .slice(0, 10)
    .map((grade) => `near ${grade}`);

async function crowd(client: RestClient, batches: number): Promise<void> {
  for (let batch = 0; batch < batches; batch++) await tell(client, graded(`b${batch}`, Array(200).fill(700)));
}

/** Asks often enough for the server to copy the space's codes, and to answer from the copy. */
async function expectAlways(client: RestClient, best: string[]): Promise<void> {
  for (let asked = 0; asked < 5; asked++) expect(await values(client, 'probe')).toEqual(best);
}

test('a small tenant gets its own best ten beside one with thousands of nearer vectors', async () => {
  const { client: large, server } = await withModel('embedder', byGrade);
  const small = await server.operator.newTenant();
  await tell(large, graded('best', descending(990)));
  await crowd(large, 25);
  await tell(small, graded('own', descending(600)));
  await expectAlways(large, bestTen(990));
  await expectAlways(small, bestTen(600));
});

test('a much searched space shows at once what another replica adds, rewords, retires and erases', async () => {
  const { client, server, model } = await withModel('embedder', byGrade);
  const other = restClient((await replica(server.env, server.key)).url, client.key);
  const best = async () => (await values(client, 'probe')).sort().at(-1);
  const [first, second] = await tell(client, graded('best', descending(950)));
  await crowd(client, 6);
  await expectAlways(client, bestTen(950));

  await other.text('forget', { memory_id: first });
  expect(await best()).toBe('near 945');
  await other.text('update_memory', { memory_id: second, new_value: 'near 100' });
  expect(await best()).toBe('near 940');
  await tell(other, [['added', 'near 970']]);
  expect(await best()).toBe('near 970');
  await other.text('delete', { subject: 'added' });
  await expectAlways(client, bestTen(940));

  // An old fact whose vector comes late is as new to the copy as a new fact.
  model.script = (request) =>
    request.texts.join().includes('near 990') ? { status: 400, error: 'no' } : byGrade(request);
  await tell(other, [['late', 'near 990']]);
  await tell(other, [['prompt', 'near 980']]);
  await other.text('delete', { subject: 'b0x0' });
  for (let asked = 0; asked < 5; asked++) expect(await best()).toBe('near 980');
  model.script = byGrade;
  await expect.poll(best).toBe('near 990');
});

test('when all the nearest facts of a much searched space are retired, the next nearest are found', async () => {
  const { client } = await withModel('embedder', byGrade);
  await tell(client, graded('next', descending(900)));
  await crowd(client, 5);
  for (const name of ['a', 'b']) await tell(client, graded(name, Array(150).fill(999)));
  await expectAlways(client, Array(10).fill('near 999'));

  for (const name of ['a', 'b']) await tell(client, graded(name, Array(150).fill(100)));
  await expectAlways(client, bestTen(900));
});
