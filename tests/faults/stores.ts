import { join } from 'node:path';
import type { Environment } from '../support/commands.ts';
import { startPostgres, startRedis } from '../support/services.ts';
import { newStore } from '../support/store.ts';
import { smallDisk } from './disk.ts';
import { diskFaults, type Fault, serviceFaults } from './faults.ts';
import { firstStartFaults } from './first-start.ts';
import type { Random } from './random.ts';

/** A new store, and what can go wrong with it. */
export interface FaultyStore {
  description: string;
  env: Environment;
  /** These come before any server has run. */
  atFirstStart: Record<string, () => Promise<void>>;
  faults: Record<string, Fault>;
  remove(): Promise<unknown>;
}

export const STORES: Record<string, (random: Random) => Promise<FaultyStore>> = {
  async postgres() {
    const [postgres, redis] = [await startPostgres(), await startRedis()];
    return {
      description: 'Postgres and Redis',
      env: { ...(await newStore(postgres.url)).env, VAYL_REDIS_URL: redis.url },
      atFirstStart: {},
      faults: serviceFaults(postgres, redis),
      remove: () => Promise.all([postgres.stop(), redis.stop()]),
    };
  },
  async embedded(random) {
    const disk = await smallDisk();
    const folder = join(disk.folder, 'store');
    return {
      description: `The embedded store (${disk.kind})`,
      env: { VAYL_DB: folder },
      atFirstStart: firstStartFaults(disk, folder, random),
      faults: diskFaults(disk),
      remove: disk.remove,
    };
  },
};
