export interface Hit {
  id: number;
  score: number;
}

export interface TermPostings {
  term: string;
  /** Three numbers for each fact that holds the term: its id, how often it does, and its length in terms. */
  postings: number[];
}

export interface Matches {
  /** BM25 by fact id. */
  scores: Map<number, number>;
  /** How many facts hold each term. */
  frequency: Map<string, number>;
}

const SATURATION = 1.2;
const LENGTH_PENALTY = 0.75;

export function matchTerms(asked: TermPostings[], space: { facts: number; terms: number }): Matches {
  const usualLength = Math.max(space.terms, 1) / Math.max(space.facts, 1);
  const scores = new Map<number, number>();
  for (const { postings } of asked) {
    const holders = postings.length / 3;
    const rarity = Math.log(1 + (Math.max(space.facts - holders, 0) + 0.5) / (holders + 0.5));
    for (let i = 0; i < postings.length; i += 3) {
      const id = postings[i] ?? 0;
      const count = postings[i + 1] ?? 0;
      const damping = SATURATION * (1 - LENGTH_PENALTY + (LENGTH_PENALTY * (postings[i + 2] ?? 0)) / usualLength);
      scores.set(id, (scores.get(id) ?? 0) + (rarity * count * (SATURATION + 1)) / (count + damping));
    }
  }
  return { scores, frequency: new Map(asked.map(({ term, postings }) => [term, postings.length / 3])) };
}

/** The highest scores, the newer fact first among equals. */
export function bestHits(scores: ReadonlyMap<number, number>, limit: number): Hit[] {
  return Array.from(scores, ([id, score]) => ({ id, score }))
    .sort((a, b) => b.score - a.score || b.id - a.id)
    .slice(0, limit);
}
