import type { CallTool } from '../../load/clients.ts';
import { MODEL_NAME, type Running } from '../contender.ts';

// Both implementations of Vayl take these settings and these calls.

export function chatSettings(baseUrl: string): Record<string, string> {
  return { LLM_PROVIDER: 'openai', OPENAI_BASE_URL: baseUrl, OPENAI_API_KEY: 'unused', OPENAI_MODEL: MODEL_NAME };
}

export function embedderSettings(baseUrl: string): Record<string, string> {
  return { EMBED_BASE_URL: baseUrl, EMBED_MODEL: MODEL_NAME };
}

export function vaylOperations(call: CallTool): Omit<Running, 'pid' | 'fill' | 'stop'> {
  return {
    async list(user_id, limit) {
      const lines = [...(await call('list_memories', { user_id })).matchAll(/^• .* = (\w+) +\(#(\d+)\)/gm)];
      return lines.slice(0, limit).map(([, text = '', id]) => ({ id: Number(id), text }));
    },
    get: (user_id, memory_id) => call('get_memory', { user_id, memory_id }),
    // The answer is the first line. Other facts follow it.
    recall: async (user_id, question) => (await call('recall', { user_id, question })).split('\n', 1).join(),
    write: (user_id, text) => call('remember', { user_id, text }),
    written: ({ value }, change) => [`[${change}]`, value],
  };
}
