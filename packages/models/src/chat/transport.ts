import type { Usage } from '../model.ts';
import type { Attempt } from '../providers/fault.ts';

/** Settings that improve a reply but that some models refuse. */
export type Extra = 'schema' | 'temperature' | 'limit';

interface ChatRequest {
  model: string;
  system: string;
  user: string;
  schema: Record<string, unknown>;
  maxTokens: number;
  without: readonly Extra[];
}

export interface ChatReply {
  text: string;
  /** `invalid` is the provider's own finding that the text breaks the schema. */
  stop: 'done' | 'length' | 'refusal' | 'invalid';
  usage: Usage;
}

/** One request in a provider's wire format. */
export type Transport = (request: ChatRequest) => Promise<Attempt<ChatReply>>;
