import type { Fact, Instant } from '@vayl/memory';
import type { Usage } from './model.ts';

export interface Answer {
  /** One line, or null when the facts do not answer the question. */
  text: string | null;
  /** Ids of the facts that the answer rests on. */
  restsOn: number[];
  usage: Usage;
}

/** What a model is shown. A stored fact is one, and so is any other text that an answer may cite. */
export type Citable = Pick<Fact, 'id' | 'subject' | 'value' | 'entity' | 'kind' | 'validFrom'> & Partial<Fact>;

/** Answers from the given facts alone, in one model call. Rejects with a `ModelFailure`. */
export type Answerer = (question: string, facts: Citable[], now: Instant) => Promise<Answer>;
