import { type FactQuery, type Match, matchFacts, type Transaction } from '@vayl/db';
import type { Call } from '../pipeline/call.ts';

/** A fact that shares no word with the query must be at least this close in meaning. */
const RELATED = 0.35;

export type Scored = Match & { score: number };

/** Never call it inside a transaction. */
export async function meaningOf({ services: { embedder } }: Call, text: string): Promise<FactQuery['meaning']> {
  const [vector] = embedder ? await embedder.embed([text]) : [];
  return embedder && vector ? { model: embedder.model, vector } : null;
}

/** Current facts across spaces, best first: found by keyword, and reranked by meaning where there are vectors. */
export async function rankFacts(tx: Transaction, query: FactQuery): Promise<{ ranked: Scored[]; sampled: boolean }> {
  const { matches, sampled } = await matchFacts(tx, query);
  const asksNothing = query.terms.length === 0 && query.meaning === null;
  const ranked = matches
    .filter(({ keywords, similarity }) => asksNothing || keywords > 0 || (similarity ?? 0) >= RELATED)
    .map((match) => ({ ...match, score: (match.keywords + (match.similarity ?? match.keywords)) / 2 }))
    .sort((a, b) => b.score - a.score);
  return { ranked, sampled };
}

export const SAMPLED_NOTICE =
  'These words are very common here, so only some of their matches were ranked. Add a rarer word, or a user_id.';
