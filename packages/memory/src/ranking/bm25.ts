export interface Hit {
  id: number;
  score: number;
}

export interface Postings {
  /** By term, three numbers for each fact that holds it: its id, how often it does, and its length in terms. */
  byTerm: ReadonlyMap<string, number[]>;
  /** The terms that more facts hold than were read. */
  cut: ReadonlySet<string>;
  /** How many facts the space has, and their length in terms. */
  facts: number;
  terms: number;
}

const SATURATION = 1.2;
const LENGTH_PENALTY = 0.6;

/** The weight of a term that this many facts hold. */
export function rarity(holders: number, facts: number): number {
  return Math.log(1 + (Math.max(facts - holders, 0) + 0.5) / (holders + 0.5));
}

/** BM25 by fact id. Each thing asked for lists the terms that find it, with their worth, and a fact's best one counts. */
export function bm25(
  asked: [term: string, worth: number][][],
  { byTerm, facts, terms }: Postings,
): Map<number, number> {
  const usualLength = Math.max(terms, 1) / Math.max(facts, 1);
  const scores = new Map<number, number>();
  for (const spellings of asked) {
    const lists = spellings.map(([term]) => byTerm.get(term) ?? []);
    const best = new Map<number, number>();
    for (const [at, list] of lists.entries()) {
      // A rare stand-in must not outweigh the common word that was asked.
      const holders = Math.max(list.length, lists[0]?.length ?? 0) / 3;
      const weight = (spellings[at]?.[1] ?? 1) * rarity(holders, facts) * (SATURATION + 1);
      for (let i = 0; i < list.length; i += 3) {
        const id = list[i] ?? 0;
        const count = list[i + 1] ?? 0;
        const damping = SATURATION * (1 - LENGTH_PENALTY + (LENGTH_PENALTY * (list[i + 2] ?? 0)) / usualLength);
        best.set(id, Math.max(best.get(id) ?? 0, (weight * count) / (count + damping)));
      }
    }
    for (const [id, score] of best) scores.set(id, (scores.get(id) ?? 0) + score);
  }
  return scores;
}

/** The highest scores, the newer fact first among equals. */
export function bestHits(scores: ReadonlyMap<number, number>, limit: number): Hit[] {
  const best: Hit[] = [];
  scores.forEach((score, id) => {
    // Most fall behind the last at once, which makes this several times as fast as a sort.
    const at = best.findLastIndex((hit) => (hit.score - score || hit.id - id) > 0) + 1;
    if (at === limit) return;
    best.splice(at, 0, { id, score });
    if (best.length > limit) best.pop();
  });
  return best;
}
