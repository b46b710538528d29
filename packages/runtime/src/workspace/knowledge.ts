import { type FactQuery, openMatches, type Transaction } from '@vayl/db';
import { type FactView, viewOf } from '../replies/fact-view.ts';
import { rankFacts } from './search.ts';
import { spaceView } from './views.ts';

export type Knowledge = FactView & ReturnType<typeof spaceView> & { score: number };

/** The best current facts for a query, with whose they are. Only these are decrypted. */
export async function findKnowledge(tx: Transaction, query: Omit<FactQuery, 'since'>, limit: number) {
  if (query.terms.length === 0 && query.meaning === null) return { facts: [], sampled: false };
  const { ranked, sampled } = await rankFacts(tx, { ...query, since: 0 });
  const facts = (await openMatches(tx, ranked.slice(0, limit))).map(
    ({ fact, ref, score }): Knowledge => ({
      ...viewOf(fact, tx.tenant.now),
      ...spaceView(ref),
      score: Number(score.toFixed(3)),
    }),
  );
  return { facts, sampled };
}
