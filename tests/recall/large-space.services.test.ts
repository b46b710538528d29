import { expect, test } from 'vitest';
import { query } from '../support/store.ts';
import { tell, withModel } from './ask.ts';
import { byGrade, crowd, nearest, untilCopied } from './graded.ts';

async function largeSpace(batches: number) {
  const { client, server } = await withModel('embedder', byGrade);
  await crowd(client, batches);
  return { client, url: server.url, sql: (text: string) => query(server.env.VAYL_DATABASE_URL ?? '', text) };
}

test('a fact that a restore brings back is found by a server that kept running', async () => {
  const { client, url, sql } = await largeSpace(6);
  const [id] = await tell(client, [
    ['top', 'near 990'],
    ['last', 'near 710'],
  ]);
  const tables = ['facts', 'postings', 'vectors'];
  for (const name of tables) await sql(`create table public.${name} as table vayl.${name}`);
  await client.text('forget', { memory_id: id });
  await untilCopied(url, client);

  for (const name of tables) await sql(`truncate vayl.${name}; insert into vayl.${name} table public.${name}`);
  expect(await nearest(client)).toBe('near 990');
});

test('a new fact is found after the clock was set back, in a space that is copied in several pages', async () => {
  const { client, url, sql } = await largeSpace(50);
  await sql('update vayl.vectors set written = written + 3600e6');
  await sql('update vayl.spaces set last_vector = last_vector + 3600e6');
  const [id] = await tell(client, [['last', 'near 900']]);
  await untilCopied(url, client);
  expect(await nearest(client)).toBe('near 900');

  await client.text('forget', { memory_id: id });
  await tell(client, [['fresh', 'near 990']]);
  expect(await nearest(client)).toBe('near 990');
});
