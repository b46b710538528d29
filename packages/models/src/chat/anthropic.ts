import Anthropic from '@anthropic-ai/sdk';
import { type Endpoint, sdkOptions } from '../providers/endpoint.ts';
import type { ChatReply, Transport } from './transport.ts';

/** This API needs a limit, so a model that refuses ours gets one that all allow. */
const SMALL_LIMIT = 2048;

const STOPS: Partial<Record<Anthropic.StopReason, ChatReply['stop']>> = {
  max_tokens: 'length',
  model_context_window_exceeded: 'length',
  refusal: 'refusal',
  schema_enforcement_failed: 'invalid',
};

export function connect(endpoint: Endpoint): Transport {
  const client = new Anthropic({ ...sdkOptions(endpoint), openTelemetry: false });
  return async ({ model, system, user, schema, maxTokens, without }, signal) => {
    const { content, stop_reason, usage } = await client.messages.create(
      {
        model,
        system,
        messages: [{ role: 'user', content: user }],
        max_tokens: without.includes('limit') ? SMALL_LIMIT : maxTokens,
        ...(!without.includes('schema') && { output_config: { format: { type: 'json_schema', schema } } }),
      },
      { signal },
    );
    const cached = (usage?.cache_read_input_tokens ?? 0) + (usage?.cache_creation_input_tokens ?? 0);
    return {
      text: content.map((block) => (block.type === 'text' ? block.text : '')).join(''),
      stop: (stop_reason && STOPS[stop_reason]) ?? 'done',
      usage: { inputTokens: (usage?.input_tokens ?? 0) + cached, outputTokens: usage?.output_tokens ?? 0 },
    };
  };
}
