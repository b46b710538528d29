import type { Health } from '@vayl/models';
import { Redis } from 'ioredis';
import type { Logger } from 'pino';
import { type Full, type Rule, WINDOW_MS } from './local-windows.ts';

const TIMEOUT_MS = 1000;

// Each key lists its admissions, newest first, by Redis's clock. A call is counted under all its rules or none.
const ADMIT = `
local time = redis.call('time')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
for rule, key in ipairs(KEYS) do
  local wait = (redis.call('lindex', key, ARGV[rule] - 1) or 0) + ${WINDOW_MS} - now
  if wait > 0 then return {rule - 1, wait} end
end
for _, key in ipairs(KEYS) do
  redis.call('lpush', key, now)
  for _ = 1, 2 do
    if redis.call('lindex', key, -1) + ${WINDOW_MS} <= now then redis.call('rpop', key) end
  end
  redis.call('pexpire', key, ${WINDOW_MS})
end`;

type WithAdmit = Redis & { admit(keys: number, ...args: (string | number)[]): Promise<[number, number] | null> };

export interface RedisWindows {
  /** Null when the call was admitted, and also when Redis could not be asked. */
  admit(rules: Rule[]): Promise<Full | null>;
  health(): Promise<Health>;
  close(): void;
}

/** Resolves once the first attempt to connect has ended, either way. It reconnects for as long as it is open. */
export async function openRedisWindows(url: string, log: Logger): Promise<RedisWindows> {
  const redis = new Redis(url, {
    // The braces keep every key in one cluster slot, as a script needs.
    keyPrefix: '{vayl}:rate:',
    lazyConnect: true,
    enableOfflineQueue: false,
    autoResendUnfulfilledCommands: false,
    connectTimeout: 2 * TIMEOUT_MS,
    commandTimeout: TIMEOUT_MS,
    // Drops the connection to a hung server, so that only the calls in flight wait for it.
    socketTimeout: TIMEOUT_MS,
    // Or a managed server that announces maintenance would raise both to ten seconds.
    maintRelaxedCommandTimeout: TIMEOUT_MS,
    maintRelaxedSocketTimeout: TIMEOUT_MS,
    retryStrategy: (tries) => Math.min(tries * 100, 2000),
    // After a failover the old primary stays connected as a replica, and the address leads to the new one.
    reconnectOnError: ({ message }) => message.includes('READONLY'),
    scripts: { admit: { lua: ADMIT } },
  }) as WithAdmit;

  let problem: string | null = null;
  const failed = ({ message, code }: NodeJS.ErrnoException): null => {
    const reason = message || String(code);
    if (problem === null) log.warn(`Redis is unavailable, so rate limits hold per process: ${reason}`);
    problem = reason;
    return null;
  };
  // When its SELECT is refused, ioredis carries on in database 0, which may be another deployment's.
  let inWrongDatabase = false;
  redis.on('connecting', () => (inWrongDatabase = false));
  redis.on('error', (error: Error & { command?: { name: string } }) => {
    inWrongDatabase ||= error.command?.name === 'select';
    failed(error);
  });
  await redis.connect().catch(() => {});

  async function admit(rules: Rule[]): Promise<Full | null> {
    if (redis.status !== 'ready' || inWrongDatabase) {
      return problem === null ? failed(new Error('the connection was lost')) : null;
    }
    try {
      const full = await redis.admit(rules.length, ...rules.map(({ key }) => key), ...rules.map(({ limit }) => limit));
      if (problem !== null) log.info('Redis is back, so rate limits are shared again');
      problem = null;
      return full && { rule: full[0], waitMs: full[1] };
    } catch (error) {
      return failed(error as Error);
    }
  }

  return {
    admit,
    async health() {
      // The real script, since a server that is read-only or out of memory still answers PING.
      await admit([{ key: 'health', limit: 1000 }]);
      return problem === null
        ? { ok: true, detail: 'rate limits are shared' }
        : { ok: false, detail: `${problem}. Rate limits hold per process until it is back` };
    },
    close: () => redis.disconnect(),
  };
}
