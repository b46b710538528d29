import { readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { InvalidArgumentError, program } from 'commander';
import { startPostgres } from '../../tests/support/services.ts';
import { CONTENDERS } from './contenders/index.ts';
import { progressLine, report } from './report.ts';
import type { Run } from './results.ts';
import { ROWS } from './rows.ts';
import { type Plan, runContender } from './run-contender.ts';
import { describeSetting } from './setting.ts';

const NAMES = CONTENDERS.map(({ name }) => name);

function positive(text: string): number {
  if (!(Number(text) > 0)) throw new InvalidArgumentError('Give a number above 0.');
  return Number(text);
}

const counts = (text: string): number[] =>
  text
    .split(',')
    .map((part) => Math.ceil(positive(part)))
    .sort((a, b) => a - b);

/** A word selects every choice that starts with it, so `ours` is all of our set-ups. */
function someOf(choices: readonly string[]): (text: string) => string[] {
  return (text) => {
    const words = text.split(',');
    const known = words.every((word) => choices.some((choice) => choice.startsWith(word)));
    if (!known) throw new InvalidArgumentError(`Choose from ${choices.join(', ')}.`);
    return choices.filter((choice) => words.some((word) => choice.startsWith(word)));
  };
}

const options = program
  .description('Runs Vayl beside its peers. Progress goes to stderr and the Markdown report to stdout.')
  .option('--contenders <names>', 'comma-separated', someOf(NAMES), NAMES)
  .option('--sizes <counts>', 'facts in the space', counts, [100, 10_000, 100_000])
  .option('--rows <names>', 'comma-separated', someOf(ROWS), [...ROWS])
  .option('--clients <counts>', 'calling at once', counts, [1, 16])
  .option('--seconds <seconds>', 'for each row', positive, 3)
  .option('--fill-seconds <seconds>', 'the budget for filling a space', positive, 60)
  .option('--scratch <folder>', 'where the peers are installed', join(tmpdir(), 'vayl-peers'))
  .option('--merge <files...>', 'saved results to report too; later ones replace earlier ones')
  .option('--save <file>', 'keep the results, merged ones included, as JSON')
  .option('--report-only', 'measure nothing, and report the merged files')
  .parse()
  .opts<Omit<Plan, 'postgres'> & { contenders: string[]; merge?: string[]; save?: string; reportOnly?: boolean }>();

const runs = (options.merge ?? []).flatMap((file): Run[] => JSON.parse(readFileSync(file, 'utf8')));

function save(): void {
  if (options.save) writeFileSync(options.save, JSON.stringify(runs, null, 1));
}

if (!options.reportOnly) {
  // Hindsight's pool alone may take 100 connections. Commits are flushed to disk, as by default.
  const postgres = await startPostgres(['max_connections=200', 'shared_buffers=1GB', 'max_wal_size=4GB']);
  try {
    const plan = { ...options, scratch: resolve(options.scratch), postgres: postgres.url };
    const run: Run = { setting: await describeSetting(plan, options.contenders), results: [] };
    runs.push(run);
    for (const contender of CONTENDERS.filter(({ name }) => options.contenders.includes(name))) {
      await runContender(contender, plan, (result) => {
        run.results.push(result);
        console.error(progressLine(result));
        save();
      });
    }
  } finally {
    await postgres.stop();
  }
}
save();
console.log(report(runs));
