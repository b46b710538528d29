import OpenAI from 'openai';
import { type Endpoint, sdkOptions } from '../providers/endpoint.ts';
import type { Transport } from './transport.ts';

/** Chat Completions, since it is the API that Groq, Ollama, vLLM and llama.cpp all serve. */
export function connect(endpoint: Endpoint): Transport {
  const client = new OpenAI(sdkOptions(endpoint));
  return async ({ model, system, user, schema, maxTokens, without }, signal) => {
    const { choices, usage } = await client.chat.completions.create(
      {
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
      },
      { signal },
    );
    const [choice] = choices;
    const refused = choice?.finish_reason === 'content_filter' || choice?.message.refusal;
    return {
      text: choice?.message.content ?? '',
      stop: refused ? 'refusal' : choice?.finish_reason === 'length' ? 'length' : 'done',
      usage: { inputTokens: usage?.prompt_tokens ?? 0, outputTokens: usage?.completion_tokens ?? 0 },
    };
  };
}
