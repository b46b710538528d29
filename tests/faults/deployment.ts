import type { Environment } from '../support/commands.ts';
import { type RestClient, restClient } from '../support/rest.ts';
import { type Server, startServer } from '../support/server.ts';
import type { Model } from './model.ts';
import type { Random } from './random.ts';
import { until } from './until.ts';

const REPLICAS = 2;

/** Two replicas on one store. */
export interface Deployment {
  env: Environment;
  /** Those that are running, oldest first. */
  replicas: Server[];
  anyReplica(random: Random): Promise<string>;
  /** Calls with this key, or else the operator's. */
  as(key?: string): RestClient;
  kill(victims: Server[]): Promise<void>;
  /** Replaces the replicas that were killed, and waits until all are ready. One that died by itself never is. */
  recover(): Promise<void>;
}

export async function deploy(store: Environment, model: Model): Promise<Deployment> {
  const env = {
    ...store,
    LLM_PROVIDER: 'openai',
    OPENAI_BASE_URL: model.openaiUrl,
    // Never reached, but counted, so that every call goes through Redis where there is one.
    VAYL_KEY_RATE_PER_MIN: '1000000',
  };
  const first = await startServer(env);
  const replicas = [first];
  const isReady = ({ url }: Server): Promise<boolean> =>
    fetch(`${url}/readyz`).then(
      ({ ok }) => ok,
      () => false,
    );

  return {
    env,
    replicas,
    async anyReplica(random) {
      await until('a replica is up', () => replicas.length > 0);
      return random.pick(replicas).url;
    },
    as: (key = first.key) => restClient(replicas[0]?.url ?? '', key),
    async kill(victims) {
      const killed = [...victims].flatMap((victim) => replicas.splice(replicas.indexOf(victim), 1));
      await Promise.all(killed.map((server) => server.stop('SIGKILL')));
    },
    async recover() {
      const start = async () => replicas.push(await startServer(env, first.key));
      await Promise.all(Array.from({ length: REPLICAS - replicas.length }, start));
      for (const server of replicas) {
        await until('the replicas are ready', () => isReady(server)).catch((cause: unknown) => {
          throw new Error(`A replica did not recover:\n${server.output().slice(-4000)}`, { cause });
        });
      }
    },
  };
}
