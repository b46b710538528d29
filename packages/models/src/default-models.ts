import type Anthropic from '@anthropic-ai/sdk';
import type OpenAI from 'openai';

/** Each is the provider's small, fast model, since a call sits on every write. */
export const DEFAULT_MODELS = {
  anthropic: 'claude-haiku-5-5' satisfies Anthropic.Model,
  openai: 'gpt-5.4-mini' satisfies OpenAI.ChatModel,
  groq: 'openai/gpt-oss-20b',
  embedder: 'text-embedding-3-small' satisfies OpenAI.EmbeddingModel,
};
