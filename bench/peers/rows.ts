import { type SampleFact, sampleFact, scattered } from '../load/sample-facts.ts';
import type { Listed, Running } from './contender.ts';
import { change, question, WORDINGS } from './model/sentences.ts';

/** In the order in which they run: reads come first, while the space is exactly its size. */
export const ROWS = ['get', 'check', 'recall', 'search', 'supersede', 'write'] as const;
export type RowName = (typeof ROWS)[number];

export interface Operation {
  send(): Promise<string>;
  /** All of these must be in the reply. */
  expected: (string | RegExp)[];
  /** What it stores. */
  fact?: SampleFact;
}

export interface Row {
  writes?: boolean;
  /** No two turns write or ask the same. There is no operation once the wordings have run out. */
  operation(space: string, turn: number): Operation | undefined;
}

/** The rows that a server can run on spaces of `size` facts. */
export function rowsOf(server: Running, size: number, listed: Listed[]): Record<RowName, Row | undefined> {
  const { check, recall, write, written } = server;
  const stored = (turn: number, version = 0) => sampleFact(scattered(turn, size), version);
  const lap = (turn: number): number => Math.floor(turn / size);
  const asking = (spell: (text: string) => string): Row | undefined =>
    recall && {
      operation(space, turn) {
        if (lap(turn) >= WORDINGS) return undefined;
        const fact = stored(turn);
        // Every size gets the same mix of wordings.
        const text = question(fact, ((turn % size) * 37 + lap(turn)) % WORDINGS);
        return { send: () => recall(space, spell(text)), expected: [fact.value] };
      },
    };
  return {
    get: {
      operation(space, turn) {
        const fact = listed[scattered(turn, listed.length)];
        return fact && { send: () => server.get(space, fact.id), expected: [fact.text] };
      },
    },
    check: check && {
      operation: (space, turn) => ({ send: () => check(space, stored(turn).subject), expected: [/\bSAFE\b/] }),
    },
    recall: asking((text) => text),
    // With no capital to mark a name, we must search by vector too.
    search: asking((text) => text.toLowerCase()),
    supersede: write &&
      written && {
        writes: true,
        operation(space, turn) {
          const fact = stored(turn, 1 + lap(turn));
          return { send: () => write(space, change(fact)), expected: written(fact, 'SUPERSEDE'), fact };
        },
      },
    write: write &&
      written && {
        writes: true,
        operation(space, turn) {
          const fact = sampleFact(size + turn);
          return { send: () => write(space, fact.statement), expected: written(fact, 'ADD'), fact };
        },
      },
  };
}

/** Rejects unless the reply is right. */
export async function perform({ send, expected }: Operation): Promise<void> {
  const reply = await send();
  const missing = expected.find((part) => !(typeof part === 'string' ? reply.includes(part) : part.test(reply)));
  if (missing) throw new Error(`no ${missing} in: ${reply.slice(0, 160)}`);
}
