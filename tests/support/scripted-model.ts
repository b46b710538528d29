import { createHash } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import { json } from 'node:stream/consumers';
import { type Loopback, serveOnLoopback } from './loopback.ts';

interface ModelRequest {
  /** What the product is asking for. */
  task: 'read' | 'answer' | 'health' | 'embed';
  path: string;
  headers: IncomingHttpHeaders;
  body: Record<string, unknown>;
  /** The JSON in a chat request's user turn: `message` and `current` to read, `question` and `facts` to answer. */
  input: { message?: string; current?: ShownFact[]; question?: string; facts?: ShownFact[]; [field: string]: unknown };
  /** The texts of an embedding request. */
  texts: string[];
}

interface ShownFact {
  id: number;
  subject: string;
  value: string;
}

/** `json` is `{ facts: [{ subject, value, … }] }` for a read, and `{ answer, facts: [id] }` for an answer. */
export type ModelReply =
  | { json: unknown }
  | { text: string; thinking?: string; stop?: 'length' | 'refusal' | 'schema_enforcement_failed' }
  | { vectors: unknown[] }
  | { status: number; error: string; headers?: Record<string, string> };

/** With no reply, a read finds no fact, an answer is the first fact's value, and a text gets its `wordVector`. */
export type Script = (request: ModelRequest) => Scripted | Promise<Scripted>;
type Scripted = ModelReply | { hangUp: true } | undefined;

export interface ScriptedModel extends Loopback {
  /** The base URL for OpenAI's chat and embeddings APIs. Anthropic's is `url`. */
  openaiUrl: string;
  requests: ModelRequest[];
  /** May be replaced at any time. */
  script: Script;
}

/** A loopback server that speaks both providers' wire formats and replies as the script says. */
export async function startScriptedModel(script: Script = () => undefined): Promise<ScriptedModel> {
  const server = await serveOnLoopback(async (incoming, response) => {
    const request = toRequest(incoming.url ?? '', incoming.headers, (await json(incoming)) as ModelRequest['body']);
    model.requests.push(request);
    const reply = (await model.script(request)) ?? defaultReply(request);
    if ('hangUp' in reply) return void incoming.socket.destroy();
    const { status = 200, headers = {} } = 'status' in reply ? reply : {};
    response.writeHead(status, { 'content-type': 'application/json', ...headers });
    response.end(JSON.stringify(wireFormat(request, reply)));
  });
  const model: ScriptedModel = { ...server, openaiUrl: `${server.url}/v1`, requests: [], script };
  return model;
}

/** The settings that make it a server's embedder. */
export function asEmbedder(model: ScriptedModel): Record<string, string> {
  return { VAYL_EMBEDDER: 'remote', EMBED_BASE_URL: model.openaiUrl, EMBED_MODEL: 'scripted' };
}

/** A stand-in embedding under which texts are close when they share words. */
export function wordVector(text: string, dimensions = 384): number[] {
  const vector = new Array<number>(dimensions).fill(0);
  for (const word of text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ['']) {
    vector[createHash('sha256').update(word).digest().readUInt32BE() % dimensions] = 1;
  }
  return vector;
}

function toRequest(path: string, headers: IncomingHttpHeaders, body: ModelRequest['body']): ModelRequest {
  const sent = { path, headers, body };
  if (path.endsWith('/embeddings')) return { ...sent, task: 'embed', input: {}, texts: body.input as string[] };
  const input = JSON.parse((body.messages as { content: string }[]).at(-1)?.content ?? '{}');
  return { ...sent, task: 'message' in input ? 'read' : 'question' in input ? 'answer' : 'health', input, texts: [] };
}

function defaultReply({ task, input, texts }: ModelRequest): ModelReply {
  if (task === 'embed') return { vectors: texts.map((text) => wordVector(text)) };
  const [best] = input.facts ?? [];
  if (best) return { json: { answer: best.value, facts: [best.id] } };
  return { json: task === 'health' ? { ok: true } : { facts: [] } };
}

function wireFormat(request: ModelRequest, reply: ModelReply): unknown {
  if ('status' in reply) return { type: 'error', error: { type: 'api_error', message: reply.error } };
  if ('vectors' in reply) return { data: reply.vectors.map((embedding, index) => ({ index, embedding })) };
  if ('json' in reply) return wireFormat(request, { text: JSON.stringify(reply.json) });
  const { text, thinking, stop } = reply;
  if (request.path.endsWith('/messages')) {
    return {
      content: [...(thinking ? [{ type: 'thinking', thinking }] : []), { type: 'text', text }],
      stop_reason: stop === 'length' ? 'max_tokens' : (stop ?? 'end_turn'),
      usage: { input_tokens: 100, output_tokens: 10 },
    };
  }
  const message = { role: 'assistant', content: thinking ? `<think>${thinking}</think>\n${text}` : text };
  return {
    choices: [{ message, finish_reason: stop === 'refusal' ? 'content_filter' : (stop ?? 'stop') }],
    usage: { prompt_tokens: 100, completion_tokens: 10 },
  };
}
