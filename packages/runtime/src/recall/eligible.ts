import { type OpenSpace, slotValuesAt } from '@vayl/db';
import { type Candidate, type Fact, heldAt, isCurrent, rank, type Scored, sameSlot } from '@vayl/memory';
import type { Search } from './question.ts';

/** The candidates that this search may return: current ones, unless it asks for history or for an instant. */
export async function eligible(space: OpenSpace, search: Search, candidates: Candidate[]): Promise<Candidate[]> {
  const { asOf, includeHistory, now, filter } = search;
  const applied = candidates.filter(({ fact }) => fact.flag === null && !fact.removal);
  if (asOf === undefined) return includeHistory ? applied : applied.filter(({ fact }) => isCurrent(fact, now));

  // The value that a slot held then need not be the one that matched.
  const single = applied.filter(({ fact }) => !fact.list).sort((a, b) => b.match - a.match);
  const values =
    single.length > 0
      ? await slotValuesAt(
          space,
          single.map(({ fact }) => fact),
          asOf,
          filter,
        )
      : [];
  const standIn = (fact: Fact): Candidate | undefined =>
    fact.list ? applied.find((other) => other.fact.id === fact.id) : single.find((other) => sameSlot(other.fact, fact));
  const items = applied.flatMap(({ fact }) => (fact.list ? fact : []));
  return heldAt([...items, ...values], asOf).flatMap((fact) => {
    const matched = standIn(fact);
    return matched ? { ...matched, fact, foundAs: matched.fact } : [];
  });
}

/** Facts that were reached by another way than search. */
export function unmatched(facts: Fact[]): Candidate[] {
  return facts.map((fact) => ({ fact, match: 0, similarity: null, place: null }));
}

export function score({ ref }: OpenSpace, { query, now, asOf }: Search, candidates: Candidate[]): Scored[] {
  return rank(query, candidates, ref.userId, asOf === undefined ? now : null);
}
