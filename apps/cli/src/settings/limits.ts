import type { LimitSettings } from '@vayl/runtime';
import { embedderSettings } from './models.ts';
import { count, type Environment, readVariables, url } from './variable.ts';

const slots = (fallback: number) => count(fallback, 10_000).refine((size) => size > 0, 'must be at least 1');

export function limitSettings(env: Environment): LimitSettings {
  const { VAYL_KEY_RATE_PER_MIN: key } = readVariables(env, { VAYL_KEY_RATE_PER_MIN: count(600) });
  const given = readVariables(env, {
    VAYL_TENANT_RATE_PER_MIN: count(0),
    VAYL_ASK_RATE_PER_MIN: count(20),
    VAYL_MODEL_RATE_PER_MIN: count(Math.ceil(key / 2)),
    VAYL_ACTION_RATE_PER_MIN: count(30),
    VAYL_REDIS_URL: url(/^rediss?$/),
    VAYL_MODEL_CONCURRENCY: slots(64),
    // The local model runs on one thread, so more slots would only lengthen the line in front of it.
    VAYL_EMBED_CONCURRENCY: slots(embedderSettings(env).kind === 'local' ? 4 : 32),
  });
  return {
    rates: {
      key,
      tenant: given.VAYL_TENANT_RATE_PER_MIN,
      ask: given.VAYL_ASK_RATE_PER_MIN,
      model: given.VAYL_MODEL_RATE_PER_MIN,
      action: given.VAYL_ACTION_RATE_PER_MIN,
    },
    redisUrl: given.VAYL_REDIS_URL,
    modelSlots: given.VAYL_MODEL_CONCURRENCY,
    embedderSlots: given.VAYL_EMBED_CONCURRENCY,
  };
}
