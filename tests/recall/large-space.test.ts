import { expect, test } from 'vitest';
import { type RestClient, restClient } from '../support/rest.ts';
import { replica } from '../support/suite.ts';
import { tell, values, withModel } from './ask.ts';
import { bestTen, byGrade, crowd, descending, graded, nearest, untilCopied } from './graded.ts';

/** Asks often enough for the server to renew its copy of the codes. */
async function expectAlways(client: RestClient, best: string[]): Promise<void> {
  for (let asked = 0; asked < 5; asked++) expect(await values(client, 'probe')).toEqual(best);
}

test('a small tenant gets its own best ten beside one with thousands of nearer vectors', async () => {
  const { client: large, server } = await withModel('embedder', byGrade);
  const small = await server.operator.newTenant();
  await tell(large, graded('best', descending(990)));
  await crowd(large, 25);
  await tell(small, graded('own', descending(600)));
  expect(await values(large, 'probe')).toEqual(bestTen(990));
  await untilCopied(server.url, large);
  await expectAlways(large, bestTen(990));
  await expectAlways(small, bestTen(600));
});

test('a much searched space shows at once what another replica adds, rewords, retires and erases', async () => {
  const { client, server, model } = await withModel('embedder', byGrade);
  const other = restClient((await replica(server.env, server.key)).url, client.key);
  const best = () => nearest(client);
  const [first, second] = await tell(client, graded('best', descending(950)));
  await crowd(client, 6);
  await untilCopied(server.url, client);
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
  const { client, server } = await withModel('embedder', byGrade);
  await tell(client, graded('next', descending(900)));
  await crowd(client, 5);
  for (const name of ['a', 'b']) await tell(client, graded(name, Array(150).fill(999)));
  await untilCopied(server.url, client);
  await expectAlways(client, Array(10).fill('near 999'));

  for (const name of ['a', 'b']) await tell(client, graded(name, Array(150).fill(100)));
  await expectAlways(client, bestTen(900));
});
