import type OpenAI from 'openai';
import { type Endpoint, postingTo } from '../providers/post.ts';
import type { ChatReply, Transport } from './transport.ts';

/** Chat Completions, since it is the API that Groq, Ollama, vLLM and llama.cpp all serve. */
export function connect(endpoint: Endpoint): Transport {
  const post = postingTo(endpoint, 'chat/completions');
  return ({ model, system, user, schema, maxTokens, without }) => {
    const body: OpenAI.ChatCompletionCreateParamsNonStreaming = {
      model,
      messages: [
        { role: 'system', content: system },
        { role: 'user', content: user },
      ],
      ...(!without.includes('temperature') && { temperature: 0 }),
      ...(!without.includes('limit') && { max_completion_tokens: maxTokens }),
      ...(!without.includes('schema') && {
        response_format: { type: 'json_schema', json_schema: { name: 'reply', strict: true, schema } },
      }),
    };
    return post(body, replyOf);
  };
}

function replyOf({ choices: [choice], usage }: OpenAI.ChatCompletion): ChatReply {
  const refused = choice?.finish_reason === 'content_filter' || choice?.message.refusal;
  return {
    text: choice?.message.content ?? '',
    stop: refused ? 'refusal' : choice?.finish_reason === 'length' ? 'length' : 'done',
    usage: { inputTokens: usage?.prompt_tokens ?? 0, outputTokens: usage?.completion_tokens ?? 0 },
  };
}
