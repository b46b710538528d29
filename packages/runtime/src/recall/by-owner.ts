import { factsMentioning, openSpace } from '@vayl/db';
import { inOrder, isWaiting, rank, selfTerms, settledByWords, termsOfOwner, UNOWNED } from '@vayl/memory';
import type { Call } from '../pipeline/call.ts';
import { criticalFacts } from './critical.ts';
import { inForce, unmatched } from './eligible.ts';
import type { Gathered, Search } from './question.ts';

/**
 * A question about someone by name is first put to all that mentions them, which takes one round trip and no
 * embedding. The result is null unless that settles it.
 */
export async function gatherByOwner(call: Call, search: Omit<Search, 'meaning'>): Promise<Gathered | null> {
  const { query, space: ref, now } = search;
  const { userId } = ref;
  if (search.includeHistory || search.asOf !== undefined || search.filter || search.alsoUserIds) return null;
  const sought = termsOfOwner(query, selfTerms(userId, []));
  if (!sought) return null;

  const [facts, [critical = []]] = await call.lookUp((tx) => {
    const space = openSpace(tx, ref);
    return Promise.all([
      factsMentioning(space, sought, UNOWNED),
      criticalFacts(call, [space], search.criticalCategories),
    ]);
  });
  // The name may turn out to be the user's own, whose other facts need not mention it.
  if (!facts || !termsOfOwner(query, selfTerms(userId, facts))) return null;
  const scored = rank(query, inForce(unmatched(facts), now), userId, now);
  // Whatever could be news if it were near in meaning takes the lead here, and so is left to the search.
  const ordered = inOrder(
    query,
    scored.map((item) => ({ ...item, similarity: 1 })),
    now,
  );
  if (!settledByWords(ordered[0], scored, facts)) return null;
  return {
    ordered,
    critical: critical.map((fact) => ({ fact, userId })),
    waiting: facts.filter((fact) => isWaiting(fact, now)).sort((a, b) => a.id - b.id),
  };
}
