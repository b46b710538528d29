import { createHash } from 'node:crypto';

export interface Random {
  below(bound: number): number;
  pick<T>(items: readonly T[]): T;
}

/** Each stream has its own sequence, so that one client's pace does not change what another draws. */
export function seeded(seed: number, stream: string): Random {
  let draws = 0;
  const below = (bound: number): number =>
    createHash('sha256').update(`${seed} ${stream} ${draws++}`).digest().readUInt32BE() % bound;
  return { below, pick: <T>(items: readonly T[]) => items[below(items.length)] as T };
}
