import { fork } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { program } from 'commander';
import { restClient } from '../tests/support/rest.ts';
import { embedderReady, type Server, startServer } from '../tests/support/server.ts';
import { startPostgres, startRedis } from '../tests/support/services.ts';
import { newStore } from '../tests/support/store.ts';
import { overRest } from './load/clients.ts';
import { measure, type Timing, threeDigits } from './load/measure.ts';
import type { Flood } from './tenants/flood.ts';
import { ask, type Space, store } from './tenants/population.ts';

const options = program
  .description('Recall among many tenants, and the latency of a quiet tenant while another floods.')
  .option('--tenants <count>', 'at least 2', Number, 200)
  .option('--spaces <count>', 'in each tenant', Number, 50)
  .option('--clients <count>', 'connections of the flood', Number, 64)
  .option('--seconds <count>', 'of each latency run', Number, 20)
  .parse()
  .opts<{ tenants: number; spaces: number; clients: number; seconds: number }>();

const PAUSE_MS = 15;
const DEFAULT_KEY_RATE = 600;

function forEach(spaces: Space[], work: (space: Space) => Promise<unknown>): Promise<Timing> {
  const left = [...spaces];
  const next = () => {
    const space = left.pop();
    return space && (() => work(space));
  };
  return measure(next, { clients: 4, seconds: Infinity, most: Infinity });
}

async function reportRecall(title: string, spaces: Space[]): Promise<void> {
  const replies: Awaited<ReturnType<typeof ask>>[] = [];
  const { p50 } = await forEach(spaces, async (space) => replies.push(await ask(space)));
  const count = (field: 'right' | 'foreign') => replies.filter((reply) => reply[field]).length;
  console.log(
    `${title}: ${count('right')} of ${spaces.length} right, ${count('foreign')} with another space's fact, p50 ${threeDigits(p50)} ms`,
  );
}

function timeQuiet(space: Space): Promise<Timing> {
  const next = () => sleep(PAUSE_MS, () => ask(space));
  return measure(next, { clients: 1, seconds: options.seconds, most: Infinity });
}

async function timeDuring(flood: Omit<Flood, 'clients' | 'seconds'>, space: Space): Promise<[Timing, string]> {
  const FLOOD = JSON.stringify({ ...flood, clients: options.clients, seconds: options.seconds + 1 });
  const child = fork(new URL('./tenants/flood.ts', import.meta.url), { env: { ...process.env, FLOOD } });
  await once(child, 'message');
  const [timing, [statuses]] = await Promise.all([timeQuiet(space), once(child, 'message')]);
  return [timing, JSON.stringify(statuses)];
}

async function run(server: Server): Promise<void> {
  await embedderReady(server);
  const operator = restClient(server.url, server.key);
  console.log(`Embedder: ${(await operator.data('health')).embedder.detail}`);
  const addTenant = async (index: number) => {
    const { key, tenant } = await operator.newTenant();
    const call = overRest(server.url, key);
    const spaces = Array.from({ length: options.spaces }, (_, i) => ({
      call,
      user: `user_${i}`,
      number: index * options.spaces + i,
    }));
    await forEach(spaces, store);
    return { key, tenant, spaces };
  };

  const quiet = await addTenant(0);
  await reportRecall('The first tenant, alone in the store', quiet.spaces);
  const busy = await addTenant(1);
  const all = [...quiet.spaces, ...busy.spaces];
  for (let index = 2; index < options.tenants; index++) all.push(...(await addTenant(index)).spaces);
  await reportRecall(`The first tenant, among ${options.tenants}`, quiet.spaces);
  await reportRecall('Every space', all);

  const space = quiet.spaces[0] as Space;
  const alone = await timeQuiet(space);
  const row = (title: string, { count, p50, p99 }: Timing, statuses = '') =>
    console.log(`| ${title} | ${count} | ${[p50, p99, p99 / alone.p99].map(threeDigits).join(' | ')} | ${statuses} |`);
  console.log(
    `\n| Quiet tenant | Recalls | p50 ms | p99 ms | p99 over alone | Answers to the flood |\n${'| --- '.repeat(6)}|`,
  );
  row('Alone', alone);
  const flood = { url: server.url, key: busy.key };
  row('Flood with no rate limit', ...(await timeDuring(flood, space)));
  await operator.data('set_tenant_limits', { tenant: busy.tenant, key_rate_per_min: DEFAULT_KEY_RATE });
  row('Flood under the default key rate', ...(await timeDuring(flood, space)));
}

const [postgres, redis] = [await startPostgres(), await startRedis()];
try {
  const { env } = await newStore(postgres.url);
  const server = await startServer({ ...env, VAYL_REDIS_URL: redis.url, VAYL_EMBEDDER: 'local' });
  // Stopping the server fails the next call, so an interrupted run cleans up like a failed one.
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => server.stop());
  await run(server).finally(() => server.stop());
} finally {
  await Promise.all([postgres.stop(), redis.stop()]);
}
