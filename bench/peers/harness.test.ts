import { expect, test } from 'vitest';
import { sampleFact } from '../load/sample-facts.ts';
import type { Running } from './contender.ts';
import { complete } from './model/chat.ts';
import { report } from './report.ts';
import type { Result } from './results.ts';
import { type Row, rowsOf } from './rows.ts';
import { type Stage, timeRow } from './time-row.ts';

const model = { chatCalls: 0, chatTokens: 0, embedCalls: 0, embedTokens: 0 };

function stage(size: number, finds = true): Stage {
  let turn = 0;
  return {
    size,
    space: 'main',
    newSpace: async () => 'other',
    nextTurn: () => turn++,
    usage: async () => model,
    finds: async () => finds,
  };
}

function writing(reply: (turn: number) => string): Row {
  return {
    writes: true,
    operation: (_, turn) => ({ send: async () => reply(turn), expected: ['stored'], fact: sampleFact(turn) }),
  };
}

function result(contender: string, perSecond: number, p50: number): Result {
  const figures = { perSecond, p50, p99: p50, count: 1, wrong: 0, megabytes: 1, fillSeconds: 1, model };
  return { contender, size: 100, row: 'recall', clients: 1, figures };
}

test('wrong replies are not counted, and writes stop before the space has grown much', async () => {
  const row = writing((turn) => (turn % 2 === 0 ? 'stored' : 'sorry'));
  expect(await timeRow(row, stage(10_000), 16, 60)).toMatchObject({ count: 200, wrong: 200 });
});

test('a server that claims writes and keeps none gets no figures', async () => {
  const row = writing(() => 'stored');
  await expect(timeRow(row, stage(10_000, false), 1, 60)).rejects.toThrow('recall found none');
});

test('no question is asked twice in a small space', async () => {
  const server = { recall: async (_: string, question: string) => question } as Running;
  const { recall } = rowsOf(server, 100, []);
  const asked = await Promise.all(Array.from({ length: 20_000 }, (_, turn) => recall?.operation('main', turn)?.send()));
  expect(new Set(asked).size).toBe(20_000);
});

test('the model answers only from the facts that it is shown', () => {
  const { question, subject, value } = sampleFact(7);
  expect(complete('original', `FACTS:\n${subject}=${value}\n\nQUESTION: ${question}`)).toBe(value);
  expect(complete('original', `FACTS:\nother=${value}\n\nQUESTION: ${question}`)).not.toContain(value);
});

test('a rerun replaces our figures and is compared with the best saved peer on each measure', () => {
  const saved = [result('ours-chat', 1, 100), result('original', 10, 8), result('mem0', 50, 20)];
  const text = report([
    { setting: 'first', results: saved },
    { setting: 'second', results: [result('ours-chat', 100, 2)] },
  ]);
  expect(text).toMatch(/\| mem0 +\| 2× \/ 4× +\| 10× \/ 4× /);
});
