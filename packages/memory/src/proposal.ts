import type { Fact, Instant, Kind } from './fact.ts';

export const OPS = ['set', 'add', 'remove'] as const;
export type Op = (typeof OPS)[number];

/** What a reader makes of one statement. Readers only propose; `reconcile` decides. */
export interface Proposal {
  /** Any spelling: it is turned into snake_case, prefixed with the entity and resolved through aliases. */
  subject: string;
  value: string;
  /** `set` when absent. `add` is an item of a list; `remove` takes `value` out of the slot. */
  op?: Op;
  scope?: string;
  kind?: Kind;
  entity?: string;
  /** 0.95 when absent. A change under 0.7 waits for approval. */
  confidence?: number;
  /** The fact as a sentence that names no earlier value and quotes no other fact. */
  statement?: string;
  /** The old value as the message names it. It may be held under another subject. */
  replaces?: string;
  /** Ids of current facts that this replaces or removes. Outside its own slot, the message must name them. */
  targets?: number[];
  /** Ids of current facts that this might replace. On a removal, the candidates of an unclear match. */
  mayReplace?: number[];
  /** When the message says that it began to hold, or that the event happened. */
  from?: Instant;
  /** When the message says that it stopped holding, or will stop. */
  until?: Instant;
  /** Absent for a plain assertion. `past` has ceased to hold; `planned` is not yet in effect. */
  stance?: 'past' | 'planned' | 'hypothetical' | 'sarcasm';
  /** Set when a fact is corrected or restored by id: what the new fact takes over from it. */
  inherits?: Pick<Fact, 'metadata' | 'expiresAt'>;
}
