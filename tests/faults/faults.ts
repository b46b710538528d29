import type { Service } from '../support/services.ts';
import type { Deployment } from './deployment.ts';
import type { Disk } from './disk.ts';
import type { Model } from './model.ts';
import { until } from './until.ts';

/** Breaks something, lets the clients meet it for a while, and mends it. */
export type Fault = (deployment: Deployment, aWhile: () => Promise<void>) => Promise<void>;

const killed =
  (from: number, to: number): Fault =>
  (deployment) =>
    deployment.kill(deployment.replicas.slice(from, to));

const interrupted =
  (service: Service, signal: NodeJS.Signals): Fault =>
  async (_, aWhile) => {
    await service.interrupt(signal);
    await aWhile().finally(service.resume);
  };

export function serverFaults(model: Model): Record<string, Fault> {
  return {
    // On the embedded store the older replica is, as a rule, the owner.
    'older replica killed': killed(0, 1),
    'newer replica killed': killed(1, 2),
    'both replicas killed': killed(0, 2),
    async 'model stalls'() {
      model.stalled = true;
      await until('several writes wait on the model', () => model.held.length >= 4);
      model.stalled = false;
      for (const answer of model.held.splice(0)) answer();
    },
  };
}

export function serviceFaults(postgres: Service, redis: Service): Record<string, Fault> {
  return {
    'Postgres restarts': interrupted(postgres, 'SIGINT'),
    // An immediate shutdown: no checkpoint, so the next start recovers from the write-ahead log.
    'Postgres crashes': interrupted(postgres, 'SIGQUIT'),
    'Redis killed': interrupted(redis, 'SIGKILL'),
  };
}

export function diskFaults(disk: Disk): Record<string, Fault> {
  return {
    async 'disk full'({ replicas }, aWhile) {
      const pids = replicas.map(({ pid }) => pid);
      await disk.fill(pids);
      await aWhile().finally(() => disk.free(pids));
    },
  };
}
