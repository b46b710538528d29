import type { LimitSettings } from '@vayl/runtime';
import { embedderSettings } from './models.ts';
import { count, type Environment, readVariables, url, wholeNumber } from './variable.ts';

/** The local model runs on one thread, so more slots would only lengthen the line in front of it. */
const EMBEDDER_SLOTS = { local: 4, remote: 32 };

const slots = () => wholeNumber(10_000).refine((size) => size > 0, 'must be at least 1');

export const LIMIT_VARIABLES = {
  VAYL_KEY_RATE_PER_MIN: count(600).describe('Calls a minute by one principal; 0 turns any rate off'),
  VAYL_TENANT_RATE_PER_MIN: count(0).describe("Calls a minute by all of a tenant's principals"),
  VAYL_ASK_RATE_PER_MIN: count(20).describe('`ask_vayl` calls a minute by one principal'),
  VAYL_MODEL_RATE_PER_MIN: wholeNumber()
    .optional()
    .describe('Uses of the chat model a minute by one principal. Unset, half the key rate'),
  VAYL_ACTION_RATE_PER_MIN: count(30).describe('Workspace writes a minute by one principal'),
  VAYL_REDIS_URL: url(/^rediss?$/).describe('`redis://` or `rediss://`. Unset, each process counts for itself'),
  VAYL_MODEL_CONCURRENCY: slots().default(64).describe('Chat model requests at once, for each process'),
  VAYL_EMBED_CONCURRENCY: slots()
    .optional()
    .describe(
      `Embedder requests at once. Unset, ${EMBEDDER_SLOTS.local} if it is local and ${EMBEDDER_SLOTS.remote} if remote`,
    ),
};

export function limitSettings(env: Environment): LimitSettings {
  const given = readVariables(env, LIMIT_VARIABLES);
  return {
    rates: {
      key: given.VAYL_KEY_RATE_PER_MIN,
      tenant: given.VAYL_TENANT_RATE_PER_MIN,
      ask: given.VAYL_ASK_RATE_PER_MIN,
      model: given.VAYL_MODEL_RATE_PER_MIN ?? Math.ceil(given.VAYL_KEY_RATE_PER_MIN / 2),
      action: given.VAYL_ACTION_RATE_PER_MIN,
    },
    redisUrl: given.VAYL_REDIS_URL,
    modelSlots: given.VAYL_MODEL_CONCURRENCY,
    embedderSlots:
      given.VAYL_EMBED_CONCURRENCY ?? EMBEDDER_SLOTS[embedderSettings(env).kind === 'local' ? 'local' : 'remote'],
  };
}
