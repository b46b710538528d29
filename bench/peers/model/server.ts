import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { MODEL_NAME } from '../contender.ts';
import { complete } from './chat.ts';
import { embed } from './embedding.ts';
import type { Usage } from './start.ts';

// OpenAI's chat and embeddings APIs under /PRODUCT/v1, and the counts so far at /usage.

interface Body {
  messages?: { content: string }[];
  input?: string | string[];
  encoding_format?: string;
}

const usage: Usage = { chatCalls: 0, chatTokens: 0, embedCalls: 0, embedTokens: 0, refused: [] };
const tokens = (texts: string[]): number => Math.ceil(texts.reduce((sum, { length }) => sum + length, 0) / 4);

function embeddings({ input = [], encoding_format }: Body): object {
  const texts = [input].flat();
  const total_tokens = tokens(texts);
  usage.embedCalls++;
  usage.embedTokens += total_tokens;
  const data = texts.map(embed).map((vector, index) => {
    const embedding =
      encoding_format === 'base64'
        ? Buffer.from(vector.buffer).toString('base64')
        : Array.from(vector, (part) => Math.round(part * 1e8) / 1e8);
    return { object: 'embedding', index, embedding };
  });
  return { object: 'list', model: MODEL_NAME, data, usage: { prompt_tokens: total_tokens, total_tokens } };
}

function chat(product: string, { messages = [] }: Body): object {
  const prompts = messages.map(({ content }) => content);
  const content = complete(product, prompts.at(-1) ?? '');
  const [prompt_tokens, completion_tokens] = [tokens(prompts), tokens([content])];
  usage.chatCalls++;
  usage.chatTokens += prompt_tokens + completion_tokens;
  return {
    object: 'chat.completion',
    model: MODEL_NAME,
    choices: [{ index: 0, message: { role: 'assistant', content }, finish_reason: 'stop' }],
    usage: { prompt_tokens, completion_tokens, total_tokens: prompt_tokens + completion_tokens },
  };
}

createServer({ keepAliveTimeout: 600_000 }, async (request, response) => {
  const path = request.url ?? '';
  const send = (status: number, body: object) =>
    response.setHeader('content-type', 'application/json').writeHead(status).end(JSON.stringify(body));
  if (path === '/usage') return send(200, usage);
  if (!path.startsWith('/')) {
    usage.refused.push(path);
    return send(403, {});
  }
  try {
    const body = (await json(request)) as Body;
    return send(200, path.endsWith('/embeddings') ? embeddings(body) : chat(path.split('/')[1] ?? '', body));
  } catch (error) {
    return send(400, { error: { message: String(error) } });
  }
})
  .on('connect', (request, socket) => {
    usage.refused.push(request.url ?? '');
    socket.destroy();
  })
  .listen(Number(process.env.PORT), '127.0.0.1');
