import { isCapitalised, isWord, type Token } from '../text/token.ts';
import { MARKERS } from '../words/discourse.ts';
import {
  AUXILIARIES,
  COPULAS,
  DEMONSTRATIVES,
  NEGATIONS,
  RELATIVES,
  SELF,
  SUBJECT_PRONOUNS,
  SUBORDINATORS,
} from '../words/function-words.ts';
import {
  CATENATIVES,
  CHANGES,
  ENDINGS,
  FEELINGS,
  HOLDERS,
  PLAIN_PARTICIPLES,
  RELATIONS,
  SINGLE_VALUED,
  TAKES,
} from '../words/verbs.ts';

import { timePhrases } from './time.ts';

export type Form = 'base' | 's' | 'ing' | 'past';

export function formOf({ word, verb }: Token): Form {
  if (word === verb || word === 'am' || word === 'are') return 'base';
  if (word.endsWith('ing')) return 'ing';
  return word.endsWith('s') && word !== 'was' ? 's' : 'past';
}

/**
 * Where the verb group of a clause begins, or -1. Taggers are trained on edited prose and take "tests run on CI" or
 * "dropped jest" for nouns, so the tag is only one of several clues.
 */
export function mainVerb(tokens: readonly Token[]): number {
  const [first, second] = tokens;
  const withNegation = (at: number): number => (isWord(tokens[at - 1], NEGATIONS) ? at - 1 : at);
  if (isWord(first, SUBJECT_PRONOUNS) && second) {
    const at = tokens.findIndex((token, i) => i > 0 && (token.verb !== null || isAuxiliary(token)));
    const between = tokens.slice(1, at).every((token) => ['ADV', 'DET', 'PART'].includes(token.tag));
    if (at > 0 && between) return withNegation(at);
  }
  if (timePhrases(tokens).some(({ start, end }) => end - start === tokens.length)) return -1;
  const embedded = tokens.findIndex((token, i) => i > 0 && opensEmbedded(token) && !isWord(tokens[i - 1], 'and'));
  const own = embedded < 0 ? tokens : tokens.slice(0, embedded);
  const auxiliary = own.findIndex((token, i) => isAuxiliary(token) && !isWord(tokens[i - 1], 'to'));
  if (auxiliary >= 0) return withNegation(auxiliary);

  const scores = own.map((_, i) => verbScore(tokens, i));
  const best = Math.max(0, ...scores);
  // In "the tool that we use is X" the verbs before the copula belong to the relative clause.
  const copula = tokens.findLastIndex((token) => isWord(token, COPULAS) && isAuxiliary(token));
  const fronted =
    isWord(tokens[embedded], SUBJECT_PRONOUNS) && (first?.tag === 'ADP' || timePhrases(own)[0]?.start === 0);
  if (fronted) {
    const at = mainVerb(tokens.slice(embedded));
    return at < 0 ? at : embedded + at;
  }
  if (embedded > 0 && copula > embedded + 1 && best < 3) return copula;
  const at = best > 0 ? scores.indexOf(best) : -1;
  return withNegation(at);
}

function isAuxiliary(token: Token): boolean {
  return isWord(token, AUXILIARIES) && !(token.word === 'am' && token.tag !== 'AUX');
}

function opensEmbedded(token: Token): boolean {
  return isWord(token, RELATIVES) || isWord(token, SUBORDINATORS) || isWord(token, 'i') || isWord(token, 'we');
}

function verbScore(tokens: readonly Token[], at: number): number {
  const [before, token, after] = [tokens[at - 1], tokens[at], tokens[at + 1]];
  if (!token?.verb || token.tag === 'ADP' || MARKERS.at(tokens, at)) return 0;
  if (before && ['DET', 'ADP', 'POSS'].includes(before.tag) && !isWord(before, DEMONSTRATIVES)) return 0;
  if (isWord(after, 'of') || (token.word === 'like' && before && !isWord(before, SELF))) return 0;
  const form = formOf(token);
  const familiar = isFamiliar(tokens, at);
  const clues = Number(familiar) + Number(token.tag === 'VERB') + Number(after?.tag === 'DET');
  if (form === 'ing' && (!before || (at === 1 && isWord(before, NEGATIONS))) && after?.tag === 'ADP') return 0.4;
  if (!before) {
    if (!after || (form === 's' && after.verb && after.tag !== 'PROPN' && isFamiliar(tokens, 1))) return 0;
    if (isCapitalised(token) && after.name && !familiar) return 0;
    return form === 'past' ? clues + 0.9 : familiar || after.tag === 'DET' ? clues - 0.5 : 0;
  }
  if (form === 'past') return clues + (after?.tag === 'ADP' ? 1.5 : after ? 0.5 : 0);
  if (form === 'ing') return familiar && after ? 1 : 0;
  if (!after) return 0;
  const plural = (before.word.endsWith('s') && !before.name) || isWord(before, SELF) || isWord(before, NEGATIONS);
  const past = isWord(token, PLAIN_PARTICIPLES) && after.tag === 'DET';
  if (form === 'base') return plural || past || (before.name && RELATIONS.at(tokens, at)) ? clues + 0.5 : 0;
  const linked = after.tag === 'ADP' && tokens[0]?.tag === 'DET';
  return clues + (before.name || after.name || at === 1 ? 1 : linked ? 0.5 : 0);
}

function isFamiliar(tokens: readonly Token[], at: number): boolean {
  const verb = tokens[at]?.verb ?? '';
  const lexicons = [CHANGES, ENDINGS, FEELINGS, HOLDERS, RELATIONS, TAKES, CATENATIVES];
  return SINGLE_VALUED.has(verb) || lexicons.some((known) => known.at(tokens, at));
}
