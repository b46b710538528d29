import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';
import { planRun } from './plan.ts';
import { formatTable } from './table.ts';

describe('choosing what to run', () => {
  const data = mkdtempSync(join(tmpdir(), 'vayl-eval-'));
  const personas = ['baker', 'pilot'].map((persona) => JSON.stringify({ persona, messages: [] }));
  writeFileSync(join(data, 'memora.jsonl'), `${personas.join('\n')}\n`);
  afterAll(() => rmSync(data, { recursive: true }));

  it('runs just the stories without a data folder', () => {
    expect(planRun({}).map(({ suite }) => suite.name)).toEqual(['stories-tuning', 'stories-held-out', 'stories-fresh']);
  });

  it('picks lines of a data file', () => {
    const plan = planRun({ data, only: 'memora', lines: '1' });
    expect(plan.flatMap(({ lines }) => lines.map(({ label }) => label))).toEqual(['pilot']);
  });

  it.each([
    [{ misses: true }, /held-out/],
    [{ only: 'stories-held-out', misses: true }, /held-out/],
    [{ only: 'stories-fresh', misses: true }, /held-out/],
    [{ only: 'stories' }, /Choose from/],
    [{ only: 'memora' }, /needs --data/],
    [{ lines: '0' }, /always run whole/],
    [{ data, only: 'memora', lines: '2' }, /lines 0 to 1/],
  ])('refuses bad selection %#', (selection, reason) => {
    expect(() => planRun(selection)).toThrow(reason);
  });
});

it('prints a row for each label and a total that pools them', () => {
  const table = formatTable([
    { suite: 'quiz', label: 'long', verdicts: { right: [true, true] } },
    { suite: 'quiz', label: 'short', verdicts: { right: [false] } },
    { suite: 'quiz', label: 'long', verdicts: { right: [true] } },
  ]);
  expect(table.split('\n')).toEqual([
    'quiz   long    right 100.0% (3/3)',
    'quiz   short   right   0.0% (0/1)',
    'quiz   total   right  75.0% (3/4)',
  ]);
});
