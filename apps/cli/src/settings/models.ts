import { join } from 'node:path';
import type { ChatSettings, RemoteEmbedderOptions } from '@vayl/models';
import { DEFAULT_MODELS } from '@vayl/models/default-models';
import { z } from 'zod';
import { userFolders } from './storage.ts';
import { choice, type Environment, readVariables, text, url } from './variable.ts';

export type EmbedderSettings =
  | { kind: 'none' }
  | { kind: 'local'; folder: string; hub: string | undefined }
  | ({ kind: 'remote' } & RemoteEmbedderOptions);

const baseUrl = () =>
  url().refine(
    (given) => !/^[^/]*\/\/[^/?#]*@/.test(given ?? ''),
    'must hold no user or password: set the API key instead',
  );

export const PROVIDERS = ['anthropic', 'openai', 'groq'] as const;

export const PROVIDER_VARIABLE = {
  LLM_PROVIDER: choice(['none', ...PROVIDERS])
    .default('none')
    .describe('`anthropic`, `openai` or `groq`. With `none` the other settings here are not read'),
};

export const CHAT_VARIABLES = {
  VAYL_READ_MODEL: text().describe('Another model for answering questions'),
  LLM_TIMEOUT: z.coerce
    .number('must be a number of seconds')
    .positive('must be above 0')
    .max(3600, 'must be at most 3600')
    .default(60)
    .describe('Seconds for each request'),
};

export function providerVariables(provider: ChatSettings['provider']) {
  const prefix = provider.toUpperCase();
  return {
    [`${prefix}_API_KEY`]: text().describe(`The key for \`${provider}\``),
    [`${prefix}_BASE_URL`]: baseUrl().describe('Another server with its API'),
    [`${prefix}_MODEL`]: text().default(DEFAULT_MODELS[provider]).describe('Its model'),
  };
}

/** A key that happens to be in the environment sends memory nowhere: the provider must be named. */
export function chatSettings(env: Environment): ChatSettings | null {
  const { LLM_PROVIDER: provider } = readVariables(env, PROVIDER_VARIABLE);
  if (provider === 'none') return null;
  const prefix = provider.toUpperCase();
  const own = readVariables(env, providerVariables(provider));
  const shared = readVariables(env, CHAT_VARIABLES);
  return {
    provider,
    apiKey: own[`${prefix}_API_KEY`],
    baseUrl: own[`${prefix}_BASE_URL`],
    model: own[`${prefix}_MODEL`],
    answerModel: shared.VAYL_READ_MODEL,
    timeoutMs: Math.ceil(shared.LLM_TIMEOUT * 1000),
  };
}

export const EMBEDDER_VARIABLES = {
  VAYL_EMBEDDER: choice(['local', 'remote', 'none'])
    .optional()
    .describe('`local`, `remote` or `none`. Unset, `remote` with `EMBED_BASE_URL`, else `local`'),
  VAYL_MODELS: text().describe("The local model's folder. Unset, `~/.cache/vayl/models` on Linux"),
  HF_ENDPOINT: url().describe('A mirror of Hugging Face to download it from'),
  EMBED_BASE_URL: baseUrl().describe("A server with OpenAI's embeddings API"),
  EMBED_API_KEY: text().describe('Its key, if it needs one'),
  EMBED_MODEL: text().default(DEFAULT_MODELS.embedder).describe('Its model'),
};

export function embedderSettings(env: Environment): EmbedderSettings {
  const given = readVariables(env, EMBEDDER_VARIABLES);
  const kind = given.VAYL_EMBEDDER ?? (given.EMBED_BASE_URL ? 'remote' : 'local');
  if (kind === 'none') return { kind };
  if (kind === 'local')
    return { kind, folder: given.VAYL_MODELS ?? join(userFolders.cache, 'models'), hub: given.HF_ENDPOINT };
  if (!given.EMBED_BASE_URL) throw new Error('EMBED_BASE_URL must be set when VAYL_EMBEDDER is remote.');
  return { kind, baseUrl: given.EMBED_BASE_URL, apiKey: given.EMBED_API_KEY, model: given.EMBED_MODEL };
}
