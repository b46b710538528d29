import { factsOfSubject, type OpenSpace } from '@vayl/db';
import { byScore, type Scored, sameSlot } from '@vayl/memory';
import { eligible, score, unmatched } from './eligible.ts';
import type { Search } from './question.ts';

/** Adds the rest of the best fact's slot, which need not share its words: a list's other items, or earlier values. */
export async function withSlotMates(space: OpenSpace, search: Search, scored: Scored[]): Promise<Scored[]> {
  const { includeHistory, asOf, filter, limit } = search;
  const best = scored.find(({ standing }) => standing === 'answers' || standing === 'doubtful');
  if (best?.fact.kind !== 'state' || !(best.fact.list || includeHistory)) return scored;

  const which = includeHistory || asOf !== undefined ? 'all' : 'live';
  // With a filter, the items that pass it are among the candidates already.
  const slot = filter ? [] : await factsOfSubject(space, best.fact.subject, which, limit + 1);
  const missing = slot.filter((fact) => sameSlot(fact, best.fact) && !scored.some((item) => item.fact.id === fact.id));
  const added = await eligible(space, search, unmatched(missing));
  return [...scored, ...score(space, search, added)]
    .map(
      (item): Scored =>
        item.standing === 'unrelated' && sameSlot(item.fact, best.fact) ? { ...item, standing: 'related' } : item,
    )
    .sort(byScore);
}
