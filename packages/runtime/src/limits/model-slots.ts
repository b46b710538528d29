import { createFairSlots, type Lane } from '@vayl/db';
import { ModelFailure, type Usage } from '@vayl/models';
import type { Monitor } from '../monitor.ts';
import type { Services } from '../services.ts';

const MODEL_PATIENCE_MS = 60_000;
const EMBEDDER_PATIENCE_MS = 10_000;

type Models = Pick<Services, 'reader' | 'chat' | 'embedder'>;

/** The models as one lane may use them. `admit` runs before each request to the chat model, and may refuse it. */
export type ModelsFor = (lane: Lane, admit?: () => Promise<void> | undefined) => Models;

/** Puts the chat model and the embedder behind slots that tenants share fairly, and measures their requests. */
export function shareModels({ reader, chat, embedder, limits }: Services, monitor: Monitor): ModelsFor {
  const modelSlots = createFairSlots('model requests', limits.modelSlots, MODEL_PATIENCE_MS);
  const embedderSlots = createFairSlots('embedder requests', limits.embedderSlots, EMBEDDER_PATIENCE_MS);
  if (chat) monitor.watchSlots('model', modelSlots);
  if (embedder) monitor.watchSlots('embedder', embedderSlots);

  async function measured<T extends object>(task: string, request: () => Promise<T & { usage?: Usage }>): Promise<T> {
    const started = performance.now();
    try {
      const result = await request();
      const outcome = Array.isArray(result) && result.includes(null) ? 'refused' : 'ok';
      monitor.modelRequest(task, outcome, performance.now() - started, result.usage);
      return result;
    } catch (error) {
      monitor.modelRequest(task, error instanceof ModelFailure ? error.code : 'failed', performance.now() - started);
      throw error;
    }
  }

  return (lane, admit) => {
    const ask = async <T extends object>(task: string, request: () => Promise<T>): Promise<T> => {
      await admit?.();
      return modelSlots.run(lane, () => measured(task, request));
    };
    const ownChat: Models['chat'] = chat && {
      ...chat,
      reader: { read: (reading) => ask('read', () => chat.reader.read(reading)) },
      answerer: (...asked) => ask('answer', () => chat.answerer(...asked)),
      health: () => ask('health', chat.health),
    };
    return {
      chat: ownChat,
      reader: ownChat?.reader ?? reader,
      embedder: embedder && {
        ...embedder,
        embed: (texts) => embedderSlots.run(lane, () => measured('embed', () => embedder.embed(texts))),
      },
    };
  };
}
