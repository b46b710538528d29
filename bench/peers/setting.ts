import { cpus, loadavg, totalmem } from 'node:os';
import { query } from '../../tests/support/store.ts';
import { exec } from './processes.ts';
import { PYTHON } from './python.ts';
import type { Plan } from './run-contender.ts';

async function printed(command: string, ...args: string[]): Promise<string> {
  return (await exec(command, args).catch(() => ({ stdout: 'unknown' }))).stdout.trim();
}

/** What a reader needs to repeat a run. */
export async function describeSetting({ postgres, seconds }: Plan, contenders: string[]): Promise<string> {
  const [versions] = await query(
    postgres,
    `select current_setting('server_version') as postgres, default_version as pgvector
      from pg_available_extensions where name = 'vector'`,
  );
  const commit = await printed('git', 'describe', '--always', '--dirty');
  return [
    `${contenders.join(', ')}: run on ${new Date().toISOString().slice(0, 10)} at commit ${commit}, ${seconds} s a row.`,
    `${cpus().length} cores of ${cpus()[0]?.model.trim()}, ${Math.round(totalmem() / 2 ** 30)} GB,`,
    `load ${loadavg()[0]?.toFixed(1)} at the start. Node ${process.versions.node}, ${await printed(PYTHON, '-V')},`,
    `Postgres ${versions?.postgres}, pgvector ${versions?.pgvector}.`,
  ].join(' ');
}
