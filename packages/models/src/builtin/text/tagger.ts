import model from 'wink-eng-lite-web-model';
import winkNLP from 'wink-nlp';
import { CLOSED_TAGS, NEW_VERBS, TAKES_IS } from '../words/function-words.ts';
import { CHANGES, ENDINGS } from '../words/verbs.ts';
import type { Tag, Token } from './token.ts';
import { MEANT } from './typos.ts';

const nlp = winkNLP(model, ['pos']);
const dictionary = nlp.readDoc('');
const STAND_INS: Record<Tag, string> = { PROPN: 'London', NUM: '2', PUNCT: ',', VERB: 'made' };
/** The infinitive of each dictionary word met so far, or null if it is no verb. The dictionary bounds its size. */
const infinitives = new Map<string, string | null>();

/**
 * Adds parts of speech. wink-nlp keeps every new word that it sees for the life of the process, so it is shown
 * dictionary words only, with a stand-in for each name, number and unknown word.
 */
export function tag(tokens: Token[]): Token[] {
  tokens.forEach((token, i) => {
    if (token.word === "'s" && TAKES_IS.has(tokens[i - 1]?.word ?? '')) token.word = 'is';
    if (!token.name && lookUp(token.word) === undefined) token.word = MEANT.get(token.word) ?? token.word;
    const entry = lookUp(token.word);
    token.known = entry !== undefined;
    token.verb = token.name ? null : (entry ?? guessInfinitive(token.word));
  });
  const tags = nlp.readDoc(tokens.map(standIn).join(' ')).tokens().out(nlp.its.pos);
  tokens.forEach((token, i) => {
    token.tag ||= fixedTag(token) ?? tags[i] ?? 'NOUN';
  });
  return tokens;
}

/** Undefined for a word that the dictionary lacks, and for one that wink-nlp would split in two. */
function lookUp(word: string): string | null | undefined {
  if (!infinitives.has(word) && /^[a-z]{1,30}$/.test(word) && !dictionary.isOOV(word)) {
    const probe = nlp.readDoc(`to ${word} the`).tokens();
    const verbal = ['VERB', 'AUX'].includes(probe.itemAt(1).out(nlp.its.pos));
    if (probe.length() === 3) infinitives.set(word, verbal ? probe.itemAt(1).out(nlp.its.lemma as never) : null);
  }
  const entry = infinitives.get(word);
  return entry === word && word.endsWith('ed') && word.length > 5 ? (guessInfinitive(word) ?? entry) : entry;
}

function guessInfinitive(word: string): string | null {
  if (NEW_VERBS.has(word)) return word;
  if (/^re(?:wrote|written|built|made)$/.test(word)) return `re${lookUp(word.slice(2))}`;
  const stem = word.replace(/(?:ed|ing|s)$/, '');
  if (stem === word || stem.length < 2) return null;
  const forms = [stem, `${stem}e`, stem.replace(/(.)\1$/, '$1')];
  const listed = forms.find((form) => NEW_VERBS.has(form) || CHANGES.opens(form) || ENDINGS.opens(form));
  return listed ?? (/^[a-z-]{3,30}[^e]ed$/.test(word) ? stem : null);
}

function fixedTag(token: Token): Tag | undefined {
  if (token.name) return 'PROPN';
  if (!/[\p{L}\p{N}]/u.test(token.word)) return CLOSED_TAGS.get(token.word) ?? 'PUNCT';
  if (/^[$€£~#+-]?\d/.test(token.word)) return 'NUM';
  return CLOSED_TAGS.get(token.word) ?? (token.known ? undefined : token.verb ? 'VERB' : 'NOUN');
}

function standIn(token: Token): string {
  return token.known && !token.name ? token.word : (STAND_INS[token.tag || (fixedTag(token) ?? '')] ?? 'thing');
}

/** Whether the dictionary knows a word as a proper noun, which well-known places are and most products are not. */
export function isProperNoun({ word, known }: Token): boolean {
  return known && nlp.readDoc(word).tokens().itemAt(0).out(nlp.its.pos) === 'PROPN';
}
