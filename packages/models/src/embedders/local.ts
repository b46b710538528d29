import { setTimeout as sleep } from 'node:timers/promises';
import type { Embedder } from '../embedder.ts';
import { downloadModel, type HubModel, MINILM, readModel } from './hub.ts';
import { type InferenceThread, startThread } from './thread.ts';

export interface LocalEmbedderOptions {
  /** Where models are kept. Any number of processes can share it. */
  folder: string;
  /** The built `embed.worker.js`. */
  worker: URL;
  /** The value of `HF_ENDPOINT`, for a mirror of the hub. */
  hub?: string | undefined;
  model?: HubModel;
  /** The pause after a first failure. Each further one doubles it. */
  retryMs?: number;
}

const DEFAULT_HUB = 'https://huggingface.co';
const TRIES_WHILE_CALLER_WAITS = 3;
const LONGEST_PAUSE_MS = 10 * 60_000;

export function createLocalEmbedder(options: LocalEmbedderOptions): Embedder {
  const { folder, worker, hub = DEFAULT_HUB, model = MINILM, retryMs = 500 } = options;
  const closing = new AbortController();
  let loading: Promise<InferenceThread | null> | null = null;
  let loadAfter = 0;
  let downloading: Promise<void> | null = null;
  let problem: string | null = null;

  /** Loads what is on disk. A miss is remembered only briefly, since another process may be downloading. */
  async function load(): Promise<InferenceThread | null> {
    if (closing.signal.aborted || Date.now() < loadAfter) return null;
    loading ??= readModel(model, folder)
      .then((files) => (files ? startThread(worker, files, unload) : unload()))
      .catch(unload);
    return loading;
  }

  function unload(error?: unknown): null {
    if (error) problem = `could not be run: ${reason(error)}`;
    loading = null;
    loadAfter = Date.now() + retryMs;
    return null;
  }

  /** Keeps trying until it has the files. After the first few tries it no longer holds the caller or the process. */
  async function download(release: () => void): Promise<void> {
    const { signal } = closing;
    for (let tries = 1; !signal.aborted; tries++) {
      try {
        await downloadModel(model, folder, hub, signal);
        problem = null;
        break;
      } catch (error) {
        problem = `could not be downloaded, and will be tried again: ${reason(error)}`;
      }
      const ref = tries < TRIES_WHILE_CALLER_WAITS;
      if (!ref) release();
      await sleep(Math.min(retryMs * 2 ** (tries - 1), LONGEST_PAUSE_MS), null, { ref, signal }).catch(() => {});
    }
    downloading = null;
    release();
  }

  return {
    model: model.name,

    async embed(texts) {
      const thread = texts.length > 0 ? await load() : null;
      const vectors: (Float32Array | null)[] = [];
      // One at a time, so that a question never queues behind a whole backlog.
      for (const text of texts) vectors.push(thread && (await thread.embed(text)));
      return vectors;
    },

    async prepare() {
      if (await load()) return true;
      downloading ??= new Promise((release) => void download(release));
      await downloading;
      await loading;
      loadAfter = 0;
      return (await load()) !== null;
    },

    async health() {
      const thread = await load();
      if (thread) return { ok: true, detail: `${model.name}, local, on the ${thread.runtime} runtime` };
      const state = problem ?? (downloading ? 'is downloading' : 'is not downloaded yet');
      return { ok: false, detail: `${model.name} ${state}. Until then, recall works by keyword.` };
    },

    async close() {
      closing.abort();
      await (await loading)?.stop();
    },
  };
}

/** `fetch` keeps the useful part of a network error in its cause. */
function reason(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  return error.cause instanceof Error && error.cause.message ? error.cause.message : error.message;
}
