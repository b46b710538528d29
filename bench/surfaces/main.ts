import { Option, program } from 'commander';
import { restClient } from '../../tests/support/rest.ts';
import { withDeployment } from '../load/deployment.ts';
import { fill } from '../load/fill.ts';
import { threeDigits } from '../load/measure.ts';
import { table } from '../load/table.ts';
import { timeCommands } from './commands.ts';
import { timePages } from './pages.ts';

const options = program
  .description('The median time of each command, and of loading each page of the console in Chromium.')
  .addOption(new Option('--store <kind>').choices(['embedded', 'postgres']).default('embedded'))
  .addOption(new Option('--embedder <kind>').choices(['local', 'none']).default('none'))
  .addOption(new Option('--only <surface>').choices(['commands', 'pages']))
  .option('--sizes <counts>', 'facts in the store', (text) => text.split(','), ['100', '10000'])
  .option('--runs <count>', 'the most for each figure', Number, 3)
  .parse()
  .opts<{ store: 'embedded' | 'postgres'; embedder: string; only?: string; sizes: string[]; runs: number }>();

const bySize: Map<string, number>[] = [];
for (const size of options.sizes.map(Number)) {
  console.error(`Timing a store of ${size} facts…`);
  await withDeployment(options.store, { VAYL_EMBEDDER: options.embedder }, async (server) => {
    await fill(restClient(server.url, server.key), 'default', size);
    const pages = options.only === 'commands' ? [] : await timePages(server, options.runs);
    const commands = options.only === 'pages' ? [] : await timeCommands(server, size, options.runs);
    bySize.push(new Map([...commands, ...pages]));
  });
}

const rows = [...(bySize[0]?.keys() ?? [])].map((label) => [
  label,
  ...bySize.map((figures) => threeDigits(figures.get(label) ?? Number.NaN)),
]);
console.log(table(['Median ms', ...options.sizes.map((size) => `${size} facts`)], rows));
