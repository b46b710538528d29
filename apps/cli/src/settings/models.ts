import { join } from 'node:path';
import type { ChatSettings, RemoteEmbedderOptions } from '@vayl/models';
import { z } from 'zod';
import { userFolders } from './storage.ts';
import { choice, type Environment, readVariables, text, url } from './variable.ts';

export type EmbedderSettings =
  | { kind: 'none' }
  | { kind: 'local'; folder: string; hub: string | undefined }
  | ({ kind: 'remote' } & RemoteEmbedderOptions);

/** A key that happens to be in the environment sends memory nowhere: the provider must be named. */
export function chatSettings(env: Environment): ChatSettings | null {
  const { LLM_PROVIDER: provider } = readVariables(env, {
    LLM_PROVIDER: choice(['none', 'anthropic', 'openai', 'groq']).default('none'),
  });
  if (provider === 'none') return null;
  const prefix = provider.toUpperCase();
  const own = readVariables(env, {
    [`${prefix}_API_KEY`]: text(),
    [`${prefix}_BASE_URL`]: url(),
    [`${prefix}_MODEL`]: text(),
  });
  const shared = readVariables(env, {
    VAYL_READ_MODEL: text(),
    LLM_TIMEOUT: z.coerce
      .number('must be a number of seconds')
      .positive('must be above 0')
      .max(3600, 'must be at most 3600')
      .default(60),
  });
  return {
    provider,
    apiKey: own[`${prefix}_API_KEY`],
    baseUrl: own[`${prefix}_BASE_URL`],
    model: own[`${prefix}_MODEL`],
    answerModel: shared.VAYL_READ_MODEL,
    timeoutMs: Math.ceil(shared.LLM_TIMEOUT * 1000),
  };
}

export function embedderSettings(env: Environment): EmbedderSettings {
  const given = readVariables(env, {
    VAYL_EMBEDDER: choice(['local', 'remote', 'none']).optional(),
    VAYL_MODELS: text(),
    HF_ENDPOINT: url(),
    EMBED_BASE_URL: url(),
    EMBED_API_KEY: text(),
    EMBED_MODEL: text(),
  });
  const kind = given.VAYL_EMBEDDER ?? (given.EMBED_BASE_URL ? 'remote' : 'local');
  if (kind === 'none') return { kind };
  if (kind === 'local')
    return { kind, folder: given.VAYL_MODELS ?? join(userFolders.cache, 'models'), hub: given.HF_ENDPOINT };
  if (!given.EMBED_BASE_URL) throw new Error('EMBED_BASE_URL must be set when VAYL_EMBEDDER is remote.');
  return { kind, baseUrl: given.EMBED_BASE_URL, apiKey: given.EMBED_API_KEY, model: given.EMBED_MODEL };
}
