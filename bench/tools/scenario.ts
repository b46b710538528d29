import type { RestClient } from '../../tests/support/rest.ts';
import type { SampleFact } from '../load/sample-facts.ts';

/** A tenant whose one large space is filled with sample facts. */
export interface World {
  admin: RestClient & { tenant: string };
  operator: RestClient;
  /** Signs a person in to the tenant. */
  signIn(subject: string): Promise<RestClient>;
  user_id: string;
  /** A webhook receiver that accepts everything, except under `/refusing`. */
  receiver: string;
}

export interface Turn extends World {
  /** Rises with each call, through all interfaces. */
  n: number;
  /** A stored fact, and its id. Consecutive turns get different ones. */
  fact: SampleFact & { id: number };
}

export interface Scenario {
  tool: string;
  /** What sets it apart from the tool's other scenarios. */
  variant?: string;
  /** Who calls, if not the tenant's admin. */
  caller?: 'operator';
  /** May make calls of its own, which are not timed. */
  args?(turn: Turn): object | Promise<object>;
  /** What the reply must contain, beyond having the outcome ok. */
  expect?: string | ((turn: Turn) => string);
}
