import type { Health } from '@vayl/models';
import type { Logger } from 'pino';
import { createLocalWindows, type Full, type Rule } from './local-windows.ts';
import type { RedisWindows } from './redis-windows.ts';

export interface Windows {
  /** Counts one call under every rule, or under none if one of them is full. `retryAfter` is in seconds. */
  admit<R extends Rule>(rules: R[]): Promise<{ rule: R; retryAfter: number } | null>;
  health(): Promise<Health>;
  close(): Promise<void>;
}

/** Each process also counts for itself. That holds while Redis is down, and refuses a flood without asking Redis. */
export function createWindows(redisUrl: string | undefined, log: Logger): Windows {
  const local = createLocalWindows();
  let opening: Promise<RedisWindows> | undefined;
  const shared = (url: string): Promise<RedisWindows> => {
    opening ??= import('./redis-windows.ts').then(({ openRedisWindows }) => openRedisWindows(url, log));
    return opening;
  };

  return {
    async admit(rules) {
      let full: Full | null = local.full(rules);
      // Looked at again afterwards, since other calls were admitted meanwhile and Redis may not have seen them.
      if (!full && redisUrl) full = (await (await shared(redisUrl)).admit(rules)) ?? local.full(rules);
      const rule = full && rules[full.rule];
      if (full && rule) return { rule, retryAfter: Math.ceil(full.waitMs / 1000) };
      local.record(rules);
      return null;
    },
    health: async () => (redisUrl ? (await shared(redisUrl)).health() : { ok: true, detail: 'not configured' }),
    close: async () => (await opening)?.close(),
  };
}
