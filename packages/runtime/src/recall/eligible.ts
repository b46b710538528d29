import { type OpenSpace, slotValuesAt } from '@vayl/db';
import { type Candidate, type Fact, heldAt, type Instant, isCurrent, rank, type Scored, sameSlot } from '@vayl/memory';
import type { Search } from './question.ts';

const wasApplied = ({ fact }: Candidate): boolean => fact.flag === null && !fact.removal;

export function inForce(candidates: Candidate[], now: Instant): Candidate[] {
  return candidates.filter((candidate) => wasApplied(candidate) && isCurrent(candidate.fact, now));
}

/** The candidates that this search may return: current ones, unless it asks for history or for an instant. */
export async function eligible(space: OpenSpace, search: Search, candidates: Candidate[]): Promise<Candidate[]> {
  const { asOf, includeHistory, now, filter } = search;
  if (asOf === undefined) return includeHistory ? candidates.filter(wasApplied) : inForce(candidates, now);

  // The value that a slot held then need not be the one that matched.
  const applied = candidates.filter(wasApplied);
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
