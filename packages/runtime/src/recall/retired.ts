import { factsByIds, factsOfSubject, type OpenSpace, termPostings } from '@vayl/db';
import {
  bestHits,
  bm25,
  byScore,
  type Candidate,
  hasExpired,
  isCurrent,
  namesSuccessor,
  type Scored,
  sameSlot,
  soughtTerms,
  spellings,
} from '@vayl/memory';
import { score, unmatched } from './eligible.ts';
import type { Search } from './question.ts';

const RETIRED_READ = 5;
const VALUES_READ = 20;
/** A retired fact must hold this much of the question to count as what was asked for. */
const ASKED_FOR = 0.5;

/**
 * A weak match may only be the nearest thing to a fact that has been retired. Then the answer is whatever its slot
 * holds now, and if that is nothing, there is none. The retired fact itself is never returned.
 */
export async function mindRetired(
  space: OpenSpace,
  search: Search,
  scored: Scored[],
  loaded: Candidate[],
): Promise<Scored[]> {
  const { query, filter, now } = search;
  const best = scored.find(({ standing }) => standing === 'answers');
  const coverage = best?.fit.coverage ?? 0;
  if (coverage === 1 || best?.turn) return scored;

  const asked = query.concepts.map(spellings);
  const postings = await termPostings(space, soughtTerms(query), [{ live: false, filter }]);
  const retired = await factsByIds(
    space,
    bestHits(bm25(asked, postings), RETIRED_READ).map(({ id }) => id),
  );
  const expired = loaded.flatMap(({ fact }) => (hasExpired(fact, now) ? fact : []));
  const past = [...retired, ...expired].filter(({ flag }) => flag === null);
  const gone = score(space, search, unmatched(past)).find(
    ({ standing, fit }) => standing === 'answers' && fit.coverage >= ASKED_FOR && fit.coverage > coverage,
  );
  if (!gone) return scored;

  const inSlot =
    gone.fact.kind === 'state' && !filter ? await factsOfSubject(space, gone.fact.subject, 'live', VALUES_READ) : [];
  const heirs = [
    ...inSlot.filter((fact) => sameSlot(fact, gone.fact)),
    ...scored.flatMap((item) =>
      item.fact.replaces.includes(gone.fact.id) || namesSuccessor(query, item, gone) ? item.fact : [],
    ),
  ]
    .filter((fact) => isCurrent(fact, now))
    .map((fact): Scored => ({ ...gone, fact, score: (scored[0]?.score ?? gone.score) + gone.fit.coverage - coverage }));
  const ended = gone.fact.retiredAt ?? now;
  const others = scored
    .filter(({ fact }) => !heirs.some((heir) => heir.fact.id === fact.id))
    .map(
      (item): Scored =>
        item.standing === 'unrelated' || item.fact.learnedAt >= ended ? item : { ...item, standing: 'related' },
    );
  return [...heirs, ...others].sort(byScore);
}
