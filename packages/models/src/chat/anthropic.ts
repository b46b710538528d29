import type Anthropic from '@anthropic-ai/sdk';
import { type Endpoint, postingTo } from '../providers/post.ts';
import type { ChatReply, Transport } from './transport.ts';

const VERSION = '2026-10-21';
/** This API needs a limit, so a model that refuses ours gets one that all allow. */
const SMALL_LIMIT = 2048;

const STOPS: Partial<Record<Anthropic.StopReason, ChatReply['stop']>> = {
  max_tokens: 'length',
  model_context_window_exceeded: 'length',
  refusal: 'refusal',
  schema_enforcement_failed: 'invalid',
};

export function connect(endpoint: Endpoint): Transport {
  const post = postingTo(endpoint, 'v1/messages', { 'anthropic-version': VERSION });
  return ({ model, system, user, schema, maxTokens, without }) => {
    const body: Anthropic.MessageCreateParamsNonStreaming = {
      model,
      system,
      messages: [{ role: 'user', content: user }],
      max_tokens: without.includes('limit') ? SMALL_LIMIT : maxTokens,
      ...(!without.includes('schema') && { output_config: { format: { type: 'json_schema', schema } } }),
    };
    return post(body, replyOf);
  };
}

function replyOf({ content, stop_reason, usage }: Anthropic.Message): ChatReply {
  const cached = (usage?.cache_read_input_tokens ?? 0) + (usage?.cache_creation_input_tokens ?? 0);
  return {
    text: content.map((block) => (block.type === 'text' ? block.text : '')).join(''),
    stop: (stop_reason && STOPS[stop_reason]) ?? 'done',
    usage: { inputTokens: (usage?.input_tokens ?? 0) + cached, outputTokens: usage?.output_tokens ?? 0 },
  };
}
