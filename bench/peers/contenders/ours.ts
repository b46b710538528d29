import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import type { Environment } from '../../../tests/support/commands.ts';
import { embedderReady, startServer } from '../../../tests/support/server.ts';
import { overRest } from '../../load/clients.ts';
import { sampleFact } from '../../load/sample-facts.ts';
import type { Contender, Rig, Running } from '../contender.ts';
import { chatSettings, embedderSettings, vaylOperations } from './vayl-interface.ts';

async function start(settings: Environment): Promise<Running> {
  const server = await startServer(settings);
  await embedderReady(server).catch(async (error: unknown) => {
    await server.stop();
    throw error;
  });
  const call = overRest(server.url, server.key);
  return {
    ...vaylOperations(call),
    pid: server.pid,
    stop: server.stop,
    check: (user_id, subject) => call('check_before_act', { user_id, subject }),
    fill(user_id, from, count, version) {
      const samples = Array.from({ length: count }, (_, i) => sampleFact(from + i, version));
      const facts = samples.map(({ entity, attribute, value }) => ({ entity, subject: attribute, value }));
      return call('remember', { user_id, facts });
    },
  };
}

function onPostgres({ database, model }: Rig): Environment {
  return {
    VAYL_DATABASE_URL: database,
    VAYL_KEY: randomBytes(32).toString('hex'),
    VAYL_EMBEDDER: 'remote',
    ...embedderSettings(`${model}/ours/v1`),
  };
}

export const withChatModel: Contender = {
  name: 'ours-chat',
  side: 'ours',
  about:
    "Postgres, with the peers' chat model and embedder: the like-for-like row. Encryption, audit and row-level security are on.",
  unhurried: true,
  start: (rig) => start({ ...onPostgres(rig), ...chatSettings(`${rig.model}/ours/v1`) }),
};

export const withBuiltInReader: Contender = {
  name: 'ours-builtin',
  side: 'ours',
  about: 'The same, with the built-in reader and no chat model.',
  unhurried: true,
  start: (rig) => start(onPostgres(rig)),
};

export const byDefault: Contender = {
  name: 'ours-default',
  side: 'ours',
  about: 'The embedded store, the built-in reader and the real local embedder, all inside the measured process.',
  start: ({ home }) => start({ VAYL_DB: join(home, 'store'), VAYL_EMBEDDER: 'local' }),
};
