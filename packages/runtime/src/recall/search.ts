import {
  candidateFacts,
  factsDuring,
  listLiveFacts,
  nearestFacts,
  type OpenSpace,
  type Reach,
  termPostings,
} from '@vayl/db';
import {
  ASKS_EVERYTHING,
  type Candidate,
  matchScores,
  NEAREST,
  namesPastCut,
  type Scored,
  type Signals,
  shortlist,
  soughtTerms,
} from '@vayl/memory';
import { eligible, score, unmatched } from './eligible.ts';
import type { Search } from './question.ts';
import { mindRetired } from './retired.ts';

/** The facts of one space that may bear on a question, best first. It takes two round trips when the match is clear. */
export async function searchSpace(space: OpenSpace, search: Search): Promise<Scored[]> {
  const { query, filter, limit } = search;
  const past = search.includeHistory || search.asOf !== undefined;
  if (ASKS_EVERYTHING.test(query.text) && query.concepts.every(({ role }) => role === 'generic') && !past) {
    const facts = await listLiveFacts(space, { after: 0, limit, filter });
    const all = await eligible(space, search, unmatched(facts));
    return score(space, search, all).map((item) => ({ ...item, standing: 'answers' }));
  }

  const signals = await readSignals(
    space,
    search,
    (past ? [true, false] : [true]).map((live) => ({ live, filter })),
  );
  const matches = matchScores(query, signals);
  const ids = shortlist(matches, signals, past ? limit * 3 : limit);
  const loaded = await candidateFacts(space, ids, namesPastCut(query, signals.postings), filter);

  const similarities = new Map(signals.nearest?.map(({ id, score }) => [id, score]));
  const best = matches.get(ids[0] ?? 0) ?? 0;
  const candidates = loaded.map(
    ({ fact, named, place }): Candidate => ({
      fact,
      place,
      match: named ? best : (matches.get(fact.id) ?? 0),
      similarity: signals.nearest && (similarities.get(fact.id) ?? 0),
    }),
  );
  const scored = score(space, search, await eligible(space, search, candidates));
  return past ? scored : mindRetired(space, search, scored, candidates);
}

async function readSignals(space: OpenSpace, { query, meaning }: Search, reaches: Reach[]): Promise<Signals> {
  const { period } = query;
  const [postings, nearest, dated] = await Promise.all([
    termPostings(space, soughtTerms(query), reaches),
    meaning && Promise.all(reaches.map((reach) => nearestFacts(space, meaning, reach, NEAREST))),
    period && Promise.all(reaches.map((reach) => factsDuring(space, period, reach))),
  ]);
  const hits = nearest?.flat().sort((a, b) => b.score - a.score) ?? [];
  return {
    postings,
    nearest: meaning && hits.length > 0 ? hits.map(({ id, score }) => ({ id, score: meaning.scale(score) })) : null,
    dated: dated?.flat() ?? [],
  };
}
