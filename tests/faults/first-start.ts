import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { environment, executable } from '../support/commands.ts';
import type { Disk } from './disk.ts';
import type { Random } from './random.ts';
import { until } from './until.ts';

/** Starts a server on `store`, and kills it once `meanwhile` is done. `settled` is whether it has listened or exited. */
async function startAndKill(store: string, meanwhile: (pid: number, settled: () => boolean) => Promise<void>) {
  const env = environment({ VAYL_DB: store, VAYL_PORT: '0', VAYL_EMBEDDER: 'none' });
  const child = spawn(process.execPath, [executable('vayl-server')], { env, stdio: ['ignore', 'pipe', 'ignore'] });
  const exited = once(child, 'close');
  let output = '';
  child.stdout.on('data', (chunk) => (output += chunk));
  try {
    await meanwhile(child.pid ?? 0, () => child.exitCode !== null || output.includes('listening on'));
  } finally {
    child.kill('SIGKILL');
    await exited;
  }
}

/** Three starts of a new store that do not finish, each on what the one before left. */
export function firstStartFaults(disk: Disk, store: string, random: Random): Record<string, () => Promise<void>> {
  const killOnceThereIs = (name: string) => () =>
    startAndKill(store, async (_, settled) => {
      await until(`there is ${name}`, () => existsSync(join(store, name)) || settled());
      await sleep(random.below(800));
    });
  return {
    'first start on a full disk': () =>
      startAndKill(store, async (pid, settled) => {
        await disk.fill([pid]);
        await until('the server gives up', settled);
        await disk.free([]);
      }),
    'killed while making the store': killOnceThereIs('postgres.new'),
    'killed while setting the store up': killOnceThereIs('postgres'),
  };
}
