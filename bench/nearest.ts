import { join } from 'node:path';
import { DEFAULT_TENANT, findOrCreateTenant, nearestFacts, openSpace, spaceRef } from '@vayl/db';
import { program } from 'commander';
import { z } from 'zod';
import { MINILM } from '../packages/models/src/embedders/hub.ts';
import { restClient } from '../tests/support/rest.ts';
import type { Server } from '../tests/support/server.ts';
import { query } from '../tests/support/store.ts';
import { readJsonLines } from './eval/suite.ts';
import { withDeployment } from './load/deployment.ts';
import { openDirectly } from './load/direct.ts';
import { threeDigits } from './load/measure.ts';
import { scattered } from './load/sample-facts.ts';
import { table } from './load/table.ts';

const { data, sizes } = program
  .description('How much of the exact top 10 the search by binary codes keeps, with the local embedder on real text.')
  .requiredOption('--data <folder>', 'holds locomo.jsonl and fact-consolidation.jsonl')
  .option('--sizes <counts>', 'rising', (text) => text.split(',').map(Number), [1000, 10_000, 100_000])
  .parse()
  .opts<{ data: string; sizes: number[] }>();

const [TOP, BATCH, QUESTIONS] = [10, 100, 200];

const asked = z.array(z.object({ question: z.string() }));
const talks = readJsonLines(
  join(data, 'locomo.jsonl'),
  z.object({ turns: z.array(z.object({ text: z.string() })), questions: asked }),
);
const sets = readJsonLines(
  join(data, 'fact-consolidation.jsonl'),
  z.object({ statements: z.array(z.string()), single_hop: asked }),
);
const sentences = [
  ...new Set([
    ...talks.flatMap(({ turns }) => turns.flatMap(({ text }) => text.split(/(?<=[.!?]) /))),
    ...sets.flatMap(({ statements }) => statements),
  ]),
]
  .map((sentence) => sentence.trim().split(/\s+/))
  .filter((words) => words.length > 3);
const questions = [...talks.flatMap((talk) => talk.questions), ...sets.flatMap((set) => set.single_hop)];

/** The sentences themselves, and once they run out, the start of one joined to the end of another. */
function textNumber(n: number): string {
  const lap = Math.floor(n / sentences.length);
  const [start = [], end = []] = [n, n + lap * 101].map((at) => sentences[scattered(at, sentences.length)]);
  return [...start.slice(0, start.length >> 1), ...end.slice(end.length >> 1)].join(' ');
}

async function run({ url, key, env }: Server): Promise<string[][]> {
  const store = async (user_id: string, from: number, to: number, text: (n: number) => string | undefined) => {
    for (let at = from; at < to; at += BATCH) {
      const values = Array.from({ length: Math.min(BATCH, to - at) }, (_, i) => text(at + i));
      const facts = values.map((value) => ({ subject: 'note', kind: 'note', value }));
      await restClient(url, key).data('remember', { user_id, facts });
    }
  };
  const db = await openDirectly(env);
  const tenant = await findOrCreateTenant(db, DEFAULT_TENANT);
  const refOf = (userId: string) => spaceRef(tenant, { userId, agentId: '', runId: '' });
  const sql = <Row extends object>(text: string, user: string, ...values: unknown[]) =>
    query<Row>(env.VAYL_DATABASE_URL ?? '', text, [refOf(user).id, ...values]);

  // Storing the questions is a way to have the server's own embedder make their vectors.
  await store('questions', 0, QUESTIONS, (n) => questions[scattered(n, questions.length)]?.question);
  const vectors = await sql<{ embedding: string }>('select embedding from vayl.vectors where space = $1', 'questions');
  const rows: string[][] = [];
  for (const [at, size] of sizes.entries()) {
    await store('texts', sizes[at - 1] ?? 0, size, textNumber);
    const kept = { scanned: 0, copied: 0 };
    const exact = new Map<string, number[]>();
    for (const { embedding } of vectors) {
      const top = await sql<{ fact: string }>(
        `select fact from vayl.vectors where space = $1 order by embedding <#> $2::halfvec limit ${TOP}`,
        'texts',
        embedding,
      );
      exact.set(
        embedding,
        top.map(({ fact }) => Number(fact)),
      );
    }
    const found = async (embedding: string): Promise<number> => {
      const meaning = { model: MINILM.name, vector: Float32Array.from(JSON.parse(embedding)) };
      const hits = await db.read(tenant, (tx) =>
        nearestFacts(openSpace(tx, refOf('texts')), meaning, { live: true }, TOP),
      );
      return hits.filter(({ id }) => exact.get(embedding)?.includes(id)).length;
    };
    for (const { embedding } of vectors) {
      db.codes.clear();
      kept.scanned += await found(embedding);
    }
    for (const { embedding } of vectors) if (db.codes.bytes() === 0) await found(embedding);
    for (const { embedding } of vectors) kept.copied += await found(embedding);
    const share = (sum: number): string => `${threeDigits((100 * sum) / TOP / vectors.length)}%`;
    rows.push([threeDigits(size), share(kept.scanned), db.codes.bytes() > 0 ? share(kept.copied) : 'no copy']);
    console.error(rows.at(-1)?.join(' '));
  }
  await db.close();
  return rows;
}

const HEADINGS = ['Facts', 'Scanned by Postgres', 'From a copy of the codes'];
console.log(table(HEADINGS, await withDeployment('postgres', { VAYL_EMBEDDER: 'local' }, run)));
