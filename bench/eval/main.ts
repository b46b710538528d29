import { Command } from 'commander';
import { restClient } from '../../tests/support/rest.ts';
import { embedderReady } from '../../tests/support/server.ts';
import { withOwnServer } from './own-server.ts';
import { type Plan, planRun, type Selection, SUITE_NAMES } from './plan.ts';
import { freshSpace } from './space.ts';
import { formatTable, type Result } from './table.ts';

type Target = { url: string; key: string };

async function evaluate(target: Target, plan: Plan, showMisses: boolean): Promise<void> {
  // Until the embedder is ready, recall works by keyword alone and the figures would depend on timing.
  await embedderReady(target);
  const client = restClient(target.url, target.key);
  const { reader, embedder } = await client.data<Record<'reader' | 'embedder', { detail: string }>>('health');

  const results: Result[] = [];
  for (const { suite, lines } of plan) {
    console.error(`Running ${suite.name}…`);
    for (const { label, run } of lines) {
      const { verdicts, misses } = await run(freshSpace(client));
      results.push({ suite: suite.name, label, verdicts });
      if (showMisses) for (const miss of misses) console.log(`[${suite.name} ${label}] ${miss}\n`);
    }
  }

  console.log(`\nReader: ${reader.detail}\nEmbedder: ${embedder.detail}\n\n${formatTable(results)}\n`);
  for (const { suite } of plan) console.log(`${suite.name}: ${suite.credit}`);
}

async function main({ url, key, ...selection }: Selection & Partial<Target>): Promise<void> {
  const plan = planRun(selection);
  const against = (target: Target) => evaluate(target, plan, selection.misses ?? false);
  if (url && key) return against({ url: url.replace(/\/$/, ''), key });
  if (url || key) throw new Error('--url and --key go together.');
  return withOwnServer(against);
}

const program = new Command('npm run eval --')
  .description('Measure how often Vayl is right. bench/eval/README.md gives the scoring.')
  .option('--data <dir>', 'folder of the public data sets; without it only the stories run')
  .option('--only <names>', `comma-separated, from ${SUITE_NAMES}`)
  .option('--lines <positions>', 'lines of each data file, counted from 0, such as 0,1')
  .option('--misses', 'print each failure (not for the held-out or fresh stories)')
  .option('--url <url>', 'use this running server')
  .option('--key <key>', 'its API key')
  .action(main);

await program.parseAsync().catch((error: Error) => program.error(error.message));
