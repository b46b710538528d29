import { toKey } from '../names.ts';
import { terms } from '../terms.ts';
import { bestHits, bm25, type Hit, type Postings, rarity } from './bm25.ts';
import { type Query, spans, spellings } from './query.ts';

/** What the indexes tell of a space, before any fact is decrypted. */
export interface Signals {
  postings: Postings;
  /** The nearest facts, best first, on a scale where unrelated texts score 0. Null with no embedder. */
  nearest: Hit[] | null;
  /** The events and notes of the period that the question speaks of. */
  dated: number[];
}

export const NEAREST = 50;
const MEANING_WEIGHT = 0.5;
const DATE_WEIGHT = 0.6;
/** Similarities that lie closer together than this are not stretched apart. */
const LEAST_SPREAD = 0.2;
/** A fact under this share of the best score cannot make the top. */
const HOPELESS = 0.2;
/** News of the best match need not use the question's words, so a few weak matches that came after it are read too. */
const LATER_READ = 2;
/** In words. */
const LONGEST_ATTRIBUTE = 3;

/** How well each fact matches by keyword and by meaning. The best by keyword gets up to 1. */
export function matchScores(query: Query, { postings, nearest }: Signals): Map<number, number> {
  const scores = bm25(query.concepts.map(spellings), postings);
  let best = rarity(1, postings.facts);
  for (const score of scores.values()) best = Math.max(best, score);
  for (const [id, score] of scores) scores.set(id, score / best);

  const background = Math.max(nearest?.[NEAREST - 1]?.score ?? 0, 0);
  const spread = Math.max((nearest?.[0]?.score ?? 0) - background, LEAST_SPREAD);
  for (const { id, score } of nearest ?? []) {
    if (score >= background) scores.set(id, (scores.get(id) ?? 0) + (MEANING_WEIGHT * (score - background)) / spread);
  }
  return scores;
}

/** The facts worth decrypting, best first. */
export function shortlist(
  matches: ReadonlyMap<number, number>,
  { postings, dated }: Signals,
  wanted: number,
): number[] {
  const scores = new Map(matches);
  for (const id of dated) scores.set(id, (scores.get(id) ?? 0) + DATE_WEIGHT);
  // Reading them reorders prose far more than it does short facts.
  const spare = postings.terms > 12 * postings.facts ? 30 : 8;
  const hits = bestHits(scores, wanted + spare);
  const [best = { id: 0, score: 0 }] = hits;
  const hopeful = hits.filter(({ score }) => score >= HOPELESS * best.score);
  const later = hits.slice(hopeful.length).filter(({ id }) => id > best.id);
  return [...hopeful, ...later.slice(0, LATER_READ)].map(({ id }) => id);
}

/**
 * Only the newest postings of a common term are read, so an older fact may have missed its score. These are the
 * subjects and entities that such a fact would have if the question names it.
 */
export function namesPastCut(query: Query, { cut }: Postings): { subjects: string[]; entities: string[] } {
  if (cut.size === 0) return { subjects: [], entities: [] };
  const concepts = query.concepts.filter(({ role }) => role !== 'generic');
  const words = concepts
    .toSorted((a, b) => Number(b.role === 'name') - Number(a.role === 'name'))
    .map(({ word }) => word);
  // "The database of Billing" is stored as billing_database. With no capital, the name may start at any word.
  const starts = concepts.some(({ role }) => role === 'name') ? [0] : [...words.keys()].slice(0, LONGEST_ATTRIBUTE + 1);
  const inverted = starts.map((at) => [...words.slice(at), ...words.slice(0, at)].join(' '));
  const withTerms = (text: string) => ({ text, held: terms(text) });
  const runs = spans(query.text).map(withTerms);
  const isCut = (term: string): boolean => cut.has(term);
  return {
    subjects: [...runs, ...inverted.map(withTerms)].flatMap(({ text, held }) => (held.some(isCut) ? toKey(text) : [])),
    entities: runs.flatMap(({ text, held }) => (held.every(isCut) ? text : [])),
  };
}
