import type OpenAI from 'openai';
import { DEFAULT_MODELS } from '../default-models.ts';
import type { Embedder } from '../embedder.ts';
import type { Health } from '../model.ts';
import { type Attempt, explainProbe, type Fault } from '../providers/fault.ts';
import type { Post } from '../providers/post.ts';
import { unitVector } from './unit-vector.ts';

export interface RemoteEmbedderOptions {
  /** Any server with OpenAI's embeddings API. */
  baseUrl: string;
  apiKey?: string | undefined;
  model?: string | undefined;
  timeoutMs?: number | undefined;
}

type Vectors = (Float32Array | null)[];

const BATCH = 32;
const MAX_CHARACTERS = 8000;
/** pgvector's limit. A longer vector would fail the write that it belongs to. */
const MAX_DIMENSIONS = 16_000;
/** Statuses with which servers turn down a text, as well as a whole request. */
const MAY_BLAME_TEXT = [400, 413, 422, 500];
/** After a timeout, writes and questions go without vectors for this long rather than each wait in turn. */
const REST_MS = 15_000;

/** Only a dropped connection is retried here: a fact without a vector is found by keyword and embedded later. */
export function createRemoteEmbedder(options: RemoteEmbedderOptions): Embedder {
  const { baseUrl, apiKey, model = DEFAULT_MODELS.embedder, timeoutMs = 10_000 } = options;
  let post: Post | undefined;
  let dimensions: number | undefined;
  let restUntil = 0;

  async function request(texts: string[]): Promise<Attempt<Vectors>> {
    post ??= (await import('../providers/post.ts')).postingTo({ baseUrl, apiKey, timeoutMs }, 'embeddings');
    const input = texts.map((text) => text.slice(0, MAX_CHARACTERS).toWellFormed());
    const reply = await post(
      { model, input, encoding_format: 'base64' } satisfies OpenAI.EmbeddingCreateParams,
      vectorsOf,
    );
    if (reply.fault) {
      if (reply.fault.timedOut) restUntil = Date.now() + REST_MS;
      return reply;
    }
    const summary = flaw(reply.value, texts.length, dimensions);
    if (summary) return { fault: { code: 'malformed', summary } };
    dimensions ??= reply.value[0]?.length;
    restUntil = 0;
    return reply;
  }

  /** Halves a refused batch until the texts at fault stand alone, once a probe has shown that the server works. */
  async function embedBatch(texts: string[], works = false): Promise<Vectors> {
    if (Date.now() < restUntil) return texts.map(() => null);
    let reply = await request(texts);
    if (reply.fault?.hungUp) reply = await request(texts);
    if (!reply.fault) return reply.value;
    const split = texts.length > 1 && mayBlameText(reply.fault) && (works || (await health()).ok);
    if (!split) return texts.map(() => null);
    const half = Math.ceil(texts.length / 2);
    return [...(await embedBatch(texts.slice(0, half), true)), ...(await embedBatch(texts.slice(half), true))];
  }

  async function health(): Promise<Health> {
    const { fault } = await request(['health check']);
    if (fault) return { ok: false, detail: explainProbe(`The embedder ${model}`, fault, apiKey) };
    return { ok: true, detail: `${model}, remote, ${dimensions} dimensions` };
  }

  return {
    model,
    async embed(texts) {
      const vectors: Vectors = [];
      for (let i = 0; i < texts.length; i += BATCH) vectors.push(...(await embedBatch(texts.slice(i, i + BATCH))));
      return vectors;
    },
    prepare: async () => (dimensions !== undefined && Date.now() >= restUntil) || (await health()).ok,
    health,
    async close() {},
  };
}

function vectorsOf({ data }: OpenAI.CreateEmbeddingResponse): Vectors {
  return data.toSorted((a, b) => a.index - b.index).map(({ embedding }) => unitVector(floatsOf(embedding)));
}

/** Some servers send numbers whatever is asked for. */
function floatsOf(embedding: number[] | string): Float32Array {
  if (typeof embedding !== 'string') return Float32Array.from(embedding);
  return new Float32Array(new Uint8Array(Buffer.from(embedding, 'base64')).buffer);
}

function mayBlameText({ code, status = 0 }: Fault): boolean {
  return code === 'malformed' || MAY_BLAME_TEXT.includes(status);
}

function flaw(vectors: Vectors, count: number, dimensions = vectors[0]?.length): string | null {
  if (vectors.length !== count) return `returned ${vectors.length} vector(s) for ${count} text(s)`;
  if (vectors.includes(null)) return 'returned a vector that is empty, all zeros or not numbers';
  if (dimensions && dimensions > MAX_DIMENSIONS)
    return `returned ${dimensions} dimensions, and at most ${MAX_DIMENSIONS} can be stored`;
  const odd = vectors.find((vector) => vector?.length !== dimensions);
  return odd ? `returned ${odd.length} dimensions where it gave ${dimensions} before` : null;
}
