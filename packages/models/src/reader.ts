import type { Fact, Instant, Proposal, SlotIndex } from '@vayl/memory';
import type { Usage } from './model.ts';

/** The ways a reader can ask for current facts of the space. The answer is the union, without repeats. */
export interface Lookup {
  /** Facts under these subject keys. */
  subjects?: string[];
  /** Facts that hold one of these values. */
  values?: string[];
  /** Facts about one of these entities. */
  entities?: string[];
  /** The best keyword matches for this text. */
  keywords?: string;
  /** The nearest by vector among the space's 2,000 newest facts. This costs an embedding, so ask only when needed. */
  meaning?: string;
}

/** A current fact, with its cosine similarity to `Lookup.meaning` when both have a vector. */
export type RelatedFact = Fact & { similarity: number | null };

export interface Reading {
  /** The message, with secrets already masked. */
  text: string;
  /** Under `forget` the text says what to remove, and only removals are proposed. */
  intent: 'remember' | 'forget';
  /** What relative dates count from. */
  observedAt: Instant;
  speaker: string | null;
  slots: SlotIndex;
  /** More proposals than this will be refused, so a reader may stop once it has them. */
  most?: number;
  /** Each call is one database round trip. Each way of asking gives at most a few dozen facts. */
  find(lookup: Lookup): Promise<RelatedFact[]>;
  /** Every current fact that holds one of these terms, or null if that is more than a few dozen. */
  mentions(terms: string[]): Promise<RelatedFact[] | null>;
}

export interface Reader {
  /** Rejects with a `ModelFailure` when a provider fails. */
  read(reading: Reading): Promise<{ proposals: Proposal[]; usage?: Usage }>;
}
