import { execFile } from 'node:child_process';
import { mkdtemp, rm, stat, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { program } from 'commander';
import { type Environment, environment, executable } from '../tests/support/commands.ts';
import { startPostgres } from '../tests/support/services.ts';
import { newStore } from '../tests/support/store.ts';
import { sampleFact } from './load/sample-facts.ts';

// Imports a CSV file of facts into one space, exports the tenant, and restores it into a second store.

const options = program
  .option('--facts <count>', 'how many facts', Number, 100_000)
  .option('--postgres', 'use a throwaway Postgres server instead of embedded stores')
  .parse()
  .opts<{ facts: number; postgres?: boolean }>();

const REPORT_USAGE = `data:text/javascript,import { isMainThread } from 'node:worker_threads';
  if (isMainThread) process.on('exit', () => console.log(JSON.stringify(process.resourceUsage())))`;

async function step(name: string, args: string[], store: Environment): Promise<void> {
  const started = performance.now();
  const { stdout } = await promisify(execFile)(
    process.execPath,
    ['--import', REPORT_USAGE, executable('vayl'), ...args],
    { env: environment({ ...store, VAYL_EMBEDDER: 'none' }) },
  );
  const lines = stdout.trim().split('\n');
  const usage: NodeJS.ResourceUsage = JSON.parse(lines.at(-1) ?? '');
  const seconds = ((performance.now() - started) / 1000).toFixed(1);
  const cpu = ((usage.userCPUTime + usage.systemCPUTime) / 1e6).toFixed(1);
  console.log(`${name}: ${seconds} s, ${cpu} s of CPU, peak ${Math.round(usage.maxRSS / 1024)} MB. ${lines[0]}`);
}

const folder = await mkdtemp(join(tmpdir(), 'vayl-bench-'));
const postgres = options.postgres ? await startPostgres() : null;
const [first, second] = [await newStore(postgres?.url), await newStore(postgres?.url)];
try {
  const [csv, backup] = [join(folder, 'facts.csv'), join(folder, 'tenant.jsonl')];
  const rows = Array.from({ length: options.facts }, (_, n) => {
    const { entity, attribute, value, statement } = sampleFact(n);
    return `${entity},${attribute},${value},${statement}\n`;
  });
  await writeFile(csv, `entity,subject,value,text\n${rows.join('')}`);
  await step('create the store', ['migrate'], first.env);
  await step('import', ['import', csv], first.env);
  await step('export', ['export', backup], first.env);
  console.log(`The export has ${Math.round((await stat(backup)).size / 1e6)} MB.`);
  await step('restore', ['import', backup], second.env);
} finally {
  await Promise.all([first.remove(), second.remove(), rm(folder, { recursive: true })]);
  await postgres?.stop();
}
