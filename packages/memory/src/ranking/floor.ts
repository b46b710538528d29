import type { Fact } from '../fact.ts';
import type { Fit } from './fit.ts';
import { isAboutAlone, isProper, othersNamed, refersBack } from './owner.ts';
import { type Concept, type Name, type Query, strength } from './query.ts';
import { FIRST_PERSON, MEASURES, relatedTerms, STAND_INS } from './words.ts';

/**
 * What a fact may be used for. One that is `related` is shown but is not the answer. One that is `doubtful` shares only
 * a name or a measure with the question, so only the meaning of the rest can tell whether it answers.
 */
export type Standing = 'answers' | 'doubtful' | 'related' | 'unrelated';

/** Similarities, on the scale where unrelated texts score 0 and equal ones 1. */
const ANSWERS_ALONE = 0.3;
const ANSWERS_WITH_A_WORD = 0.22;
const ANSWERS_DESPITE_WORDS = 0.45;
const ANSWERS_BY_SORT = 0.05;
const RELATED = 0.22;

export interface Judged {
  fact: Fact;
  fit: Fit;
  /** Null with no embedder. */
  similarity: number | null;
}

/** `self` holds the terms by which the user goes. */
export function standingOf(query: Query, judged: Judged, self: ReadonlySet<string>): Standing {
  const names = othersNamed(query, self);
  const support = supportFor(query, judged, self);
  const other = aboutAnother(query, names, judged);
  if (other === 'surely' || support === 'unrelated') return 'unrelated';
  return other === 'perhaps' ? 'related' : support;
}

function supportFor(query: Query, { fit, similarity }: Judged, self: ReadonlySet<string>): Standing {
  const isWho = ({ role, term }: Concept): boolean =>
    role === 'name' || self.has(term) || STAND_INS.has(term) || (fit.entityAsked && fit.entity.includes(term));
  const what = query.concepts.filter((concept) => !isWho(concept));
  const asked = what.filter(({ role }) => role === 'content');
  const met = asked.filter((concept) => fit.met.includes(concept));
  const named = fit.met.some(isWho);
  const near = (least: number): boolean => similarity !== null && similarity >= least;

  if (asked.length === 0 && (fit.coverage === 1 || !fit.met.every(isWho) || (named && what.length === 0)))
    return 'answers';
  if (met.length === 0) {
    if (named) return 'doubtful';
    return near(ANSWERS_ALONE) ? 'answers' : near(RELATED) ? 'related' : 'unrelated';
  }
  if (met.length < asked.length && fit.attributeAsked < 0.7 && met.every(({ term }) => MEASURES.has(term)) && !named) {
    return 'doubtful';
  }
  const share = met.length / asked.length;
  const enough = share >= 1 / 2 || met.length >= 3 || fit.attributeAsked >= 0.7 || (named && share >= 1 / 3);
  const likely = similarity === null ? share >= 1 / 3 || met.length >= 2 : near(ANSWERS_WITH_A_WORD);
  if (enough || likely) return 'answers';
  return named || met.length >= 2 || near(RELATED / 2) ? 'related' : 'unrelated';
}

/**
 * Whether a `doubtful` fact answers, given its similarity to the question once what they share is taken out. Where
 * both speak of an everyday attribute, they would have met in a related word had it been the same one.
 */
export function sameAttribute(
  { concepts }: Query,
  { attribute, entityAsked, sortAsked }: Fit,
  similarity: number,
): boolean {
  const everyday = (term: string): boolean => relatedTerms(term).length > 0;
  const asked = concepts.filter(({ role }) => role === 'content');
  const differ = asked.length > 0 && asked.every(({ term }) => everyday(term)) && attribute.some(everyday);
  // "How big is the Acme deal?" asks for a figure, and Acme's deal has one.
  const bySort = entityAsked && sortAsked && !attribute.some(everyday) && !asked.some(({ term }) => everyday(term));
  return similarity >= (differ ? ANSWERS_DESPITE_WORDS : bySort ? ANSWERS_BY_SORT : ANSWERS_WITH_A_WORD);
}

function aboutAnother(query: Query, names: Name[], { fact, fit }: Judged): 'surely' | 'perhaps' | false {
  const said = fact.statement ?? fact.value;
  const foreign = fit.entity.length > 0 && !fit.entityAsked;
  const proper = isProper(fact.entity);
  if (names.length === 0) {
    const someoneElse = foreign && proper && !FIRST_PERSON.test(said);
    return (
      someoneElse &&
      /\b(?:I|my)\b/i.test(query.text) &&
      !fit.met.some(({ term }) => fit.entity.includes(term)) &&
      'perhaps'
    );
  }
  const holds = (term: string): boolean =>
    query.concepts.some((concept) => concept.term === term && strength(concept, fit.held) > 0);
  // "Hale" finds Mrs Hale, and "Mr Hale" does not.
  if (fit.entityAsked || names.some((name) => (foreign ? name.terms.every(holds) : name.terms.some(holds))))
    return false;
  // In "Which React version?" the name only qualifies, and the fact may well be about the frontend.
  if (foreign && (proper || names.some(({ owner }) => owner)))
    return names.some(({ marked }) => marked) ? 'surely' : 'perhaps';

  const numbered = names.some((name) => name.terms.some((term) => /\d/.test(term)));
  if (numbered && fit.attribute.some((term) => /^\d/.test(term))) return 'surely';
  const owner = names.find((name) => name.owner);
  if (!owner || refersBack(fact)) return false;
  if (owner.marked) return isAboutAlone(query, owner) ? 'surely' : 'perhaps';
  return fit.met.length > 0 && (fact.statement === null || FIRST_PERSON.test(said)) && 'perhaps';
}
