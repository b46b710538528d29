import type { SampleFact } from '../load/sample-facts.ts';

/** What every contender is given. */
export interface Rig {
  /** The URL of an empty database of its own. */
  database: string;
  /** The origin of the chat model and embedder. */
  model: string;
  /** Where peers are installed, kept between runs. */
  scratch: string;
  /** An empty folder for this start alone. */
  home: string;
}

export interface Listed {
  id: string | number;
  /** Part of what reading it must give. */
  text: string;
}

/** A started server. An operation resolves to the reply's text, for the row to check. */
export interface Running {
  pid: number;
  /** Stores `count` sample facts from the `from`th on, by the quickest documented way. Only ours takes a version. */
  fill(space: string, from: number, count: number, version?: number): Promise<unknown>;
  list(space: string, limit: number): Promise<Listed[]>;
  get(space: string, id: Listed['id']): Promise<string>;
  check?(space: string, subject: string): Promise<string>;
  recall?(space: string, question: string): Promise<string>;
  write?(space: string, text: string): Promise<string>;
  /** What the reply to a write must hold. */
  written?(fact: SampleFact, change: 'ADD' | 'SUPERSEDE'): string[];
  stop(): Promise<unknown>;
}

export interface Contender {
  name: string;
  side: 'ours' | 'peer' | 'floor';
  /** Its version and set-up, for the report. */
  about: string;
  /** Whether it is filled however long that takes. */
  unhurried?: boolean;
  start(rig: Rig): Promise<Running>;
}

export const MODEL_NAME = 'instant';
export const DIMENSIONS = 384;
