import type { SpaceRef } from '@vayl/db';
import type { Fact, Instant, Metadata, Query, Scored } from '@vayl/memory';
import type { Scaled } from './meaning.ts';

export interface Question {
  text: string;
  space: SpaceRef;
  limit: number;
  includeHistory?: boolean;
  asOf?: Instant | undefined;
  filter?: Metadata | undefined;
  /** Also search these users, under the same agent and run. The caller must be allowed to read them. */
  alsoUserIds?: string[] | undefined;
  /** Besides the deployment's. */
  criticalCategories?: string[] | undefined;
}

/** A question with all that can be worked out before a transaction opens. */
export interface Search extends Question {
  query: Query;
  meaning: Scaled | null;
  now: Instant;
}

/** What the store holds on a question. */
export interface Gathered {
  /** The facts that bear on it, in the order in which they are shown. */
  ordered: Scored[];
  critical: Pick<Scored, 'fact' | 'userId'>[];
  /** The flagged changes that wait on any of those, and perhaps others. */
  waiting: Fact[];
}
