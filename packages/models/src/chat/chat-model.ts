import { z } from 'zod';
import type { Answerer } from '../answerer.ts';
import { DEFAULT_MODELS } from '../default-models.ts';
import { type Health, ModelFailure } from '../model.ts';
import { explainProbe, failureOf } from '../providers/fault.ts';
import type { Reader } from '../reader.ts';
import { createAnswerer } from './answerer.ts';
import { type Ask, createCaller } from './caller.ts';
import { createReader } from './reader.ts';
import { defineTask } from './task.ts';
import type { Transport } from './transport.ts';

const PROVIDERS = {
  anthropic: {
    keyName: 'ANTHROPIC_API_KEY',
    baseUrl: 'https://api.anthropic.com',
    load: () => import('./anthropic.ts'),
  },
  openai: {
    keyName: 'OPENAI_API_KEY',
    baseUrl: 'https://api.openai.com/v1',
    load: () => import('./openai.ts'),
  },
  groq: {
    keyName: 'GROQ_API_KEY',
    baseUrl: 'https://api.groq.com/openai/v1',
    load: () => import('./openai.ts'),
  },
};

export interface ChatSettings {
  provider: 'anthropic' | 'openai' | 'groq';
  /** The chosen provider's key. A server at another `baseUrl` may need none. */
  apiKey?: string | undefined;
  baseUrl?: string | undefined;
  model?: string | undefined;
  /** `VAYL_READ_MODEL`: the model that answers questions, when it is not the one that reads messages. */
  answerModel?: string | undefined;
  /** For each request. */
  timeoutMs?: number | undefined;
}

export interface ChatModel {
  reader: Reader;
  answerer: Answerer;
  /** Makes one small real call to each model. */
  health(): Promise<Health>;
}

export function createChatModel(settings: ChatSettings): ChatModel {
  const provider = PROVIDERS[settings.provider];
  const {
    apiKey,
    baseUrl = provider.baseUrl,
    model = DEFAULT_MODELS[settings.provider],
    timeoutMs = 60_000,
  } = settings;
  const keyMissing = !apiKey && new URL(baseUrl).host === new URL(provider.baseUrl).host;
  const configError =
    `Vayl config error: missing '${provider.keyName}'. Set OPENAI_API_KEY (or ANTHROPIC_API_KEY / GROQ_API_KEY) ` +
    "and LLM_PROVIDER in the server's env, then restart.";
  const probe = defineTask('This is a health check. Set "ok" to true.', z.object({ ok: z.boolean() }));

  let transport: Promise<Transport> | undefined;
  function connect(): Promise<Transport> {
    transport ??= provider.load().then((api) => api.connect({ baseUrl, apiKey, timeoutMs }));
    return transport;
  }

  function use(name: string): { ask: Ask; health(): Promise<Health> } {
    const call = createCaller(connect, name);
    const who = `The ${settings.provider} model ${name}`;
    return {
      async ask(task, input) {
        if (keyMissing) throw new ModelFailure('not_configured', configError);
        const result = await call(task, input);
        if (result.fault) throw failureOf(who, result.fault);
        return result.value;
      },
      async health() {
        const { fault } = await call(probe, {});
        return { ok: !fault, detail: fault ? explainProbe(who, fault, apiKey) : `${who} answers.` };
      },
    };
  }

  const reading = use(model);
  const answering = settings.answerModel && settings.answerModel !== model ? use(settings.answerModel) : reading;
  return {
    reader: createReader(reading.ask),
    answerer: createAnswerer(answering.ask),
    async health() {
      if (keyMissing) return { ok: false, detail: configError };
      const each = await Promise.all([...new Set([reading, answering])].map((one) => one.health()));
      return { ok: each.every(({ ok }) => ok), detail: each.map(({ detail }) => detail).join(' ') };
    },
  };
}
