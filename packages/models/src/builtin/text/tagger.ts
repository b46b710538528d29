import model from 'wink-eng-lite-web-model';
import winkNLP from 'wink-nlp';
import { CLOSED_TAGS, NEW_VERBS, TAKES_IS } from '../words/function-words.ts';
import type { Tag, Token } from './token.ts';

const nlp = winkNLP(model, ['pos']);
const dictionary = nlp.readDoc('');
/** Holds dictionary words only, so it is bounded. */
const infinitives = new Map<string, string | null>();

/**
 * Adds parts of speech. wink-nlp keeps every new word that it sees for the life of the process, so it is shown
 * dictionary words only, with a stand-in for each name, number and unknown word.
 */
export function tag(tokens: Token[]): Token[] {
  tokens.forEach((token, i) => {
    if (token.word === "'s" && TAKES_IS.has(tokens[i - 1]?.word ?? '')) token.word = 'is';
    token.known = /^[a-z]{1,30}$/.test(token.word) && !dictionary.isOOV(token.word) && isOneWord(token.word);
    token.verb = token.name ? null : infinitive(token);
  });
  const tags = nlp.readDoc(tokens.map(standIn).join(' ')).tokens().out(nlp.its.pos);
  tokens.forEach((token, i) => {
    token.tag ||= fixedTag(token) ?? tags[i] ?? 'NOUN';
  });
  return tokens;
}

function isOneWord(word: string): boolean {
  return infinitives.has(word) || nlp.readDoc(word).tokens().length() === 1;
}

function fixedTag(token: Token): Tag | undefined {
  if (token.name) return 'PROPN';
  if (!/[\p{L}\p{N}]/u.test(token.word)) return CLOSED_TAGS.get(token.word) ?? 'PUNCT';
  if (/^[$€£~#+-]?\d/.test(token.word)) return 'NUM';
  return CLOSED_TAGS.get(token.word) ?? (token.known ? undefined : token.verb ? 'VERB' : 'NOUN');
}

function standIn(token: Token): string {
  if (token.known && !token.name) return token.word;
  const stands: Record<Tag, string> = { PROPN: 'London', NUM: '2', PUNCT: ',', VERB: 'made' };
  return stands[token.tag || (fixedTag(token) ?? '')] ?? 'thing';
}

function infinitive({ word, known }: Token): string | null {
  const stem = word.replace(/(?:ed|ing|s)$/, '');
  const listed = [word, stem, `${stem}e`, stem.slice(0, -1)].find((form) => NEW_VERBS.has(form));
  if (listed) return listed;
  if (!known) return /^[a-z-]{4,30}ed$/.test(word) ? stem : null;
  if (!infinitives.has(word)) {
    const probe = nlp.readDoc(`to ${word} the`).tokens().itemAt(1);
    const verbal = ['VERB', 'AUX'].includes(probe.out(nlp.its.pos));
    infinitives.set(word, verbal ? probe.out(nlp.its.lemma as never) : null);
  }
  return infinitives.get(word) ?? null;
}
