import {
  candidateFacts,
  factsByName,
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
  type Fact,
  matchScores,
  NEAREST,
  type Scored,
  type Signals,
  shortlist,
  soughtTerms,
  spans,
  toKey,
} from '@vayl/memory';
import { eligible, score, unmatched } from './eligible.ts';
import type { Search } from './question.ts';
import { mindRetired } from './retired.ts';

const FACTS_PER_NAME = 30;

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
  const named = signals.postings.cut.size > 0 ? await factsNamed(space, search, signals) : [];
  const ids = shortlist(matches, signals, past ? limit * 3 : limit);
  const loaded = await candidateFacts(space, [...ids, ...named.map(({ id }) => id)], filter);

  const similarities = new Map(signals.nearest?.map(({ id, score }) => [id, score]));
  const best = matches.get(ids[0] ?? 0) ?? 0;
  const candidates = loaded.map(
    ({ fact, place }): Candidate => ({
      fact,
      place,
      match: named.some(({ id }) => id === fact.id) ? best : (matches.get(fact.id) ?? 0),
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

/** Only the newest postings of a common term are read, so an older fact that the question names is looked up by name. */
function factsNamed(space: OpenSpace, { query }: Search, { postings }: Signals): Promise<Fact[]> {
  const runs = spans(query.text);
  const words = query.concepts.filter(({ role }) => role !== 'generic');
  const [names, others] = [words.filter(({ role }) => role === 'name'), words.filter(({ role }) => role !== 'name')];
  // "The database of Billing" is stored as billing_database.
  const inverted = [...names, ...others].map(({ word }) => word).join(' ');
  const common = names.every(({ term }) => postings.cut.has(term));
  return factsByName(space, { subjects: [...runs, inverted].map(toKey), entities: common ? runs : [] }, FACTS_PER_NAME);
}
