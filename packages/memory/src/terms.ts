import { stemmer } from 'stemmer';
import { STOP_WORDS } from './stop-words.ts';

const UNSPACED = String.raw`\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
const WORD = new RegExp(String.raw`[[${UNSPACED}]--\p{P}]+|[[\p{L}\p{M}\p{N}]--[${UNSPACED}]]+(?:\+\+|#)?`, 'gv');
const IS_UNSPACED = new RegExp(`^[${UNSPACED}]`, 'v');
const CONTRACTION = /['’](?:s|d|m|t|ll|re|ve)\b/g;
const LONGEST_STEMMED = 40;
const MOST_KEPT = 2000;
/** Stemming would take these for plurals, and make Mrs Hale of Mr Hale. */
const NOT_PLURAL = new Set(['mrs', 'ms', 'news']);

/**
 * The search terms of a text, in order: lower case, without accents or stop words, and stemmed.
 * Scripts written without spaces give overlapping pairs of characters, which do not depend on a dictionary.
 */
export function terms(text: string): string[] {
  const folded = text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .normalize('NFC')
    .toLowerCase()
    .replace(CONTRACTION, '');
  const found: string[] = [];
  for (const word of folded.match(WORD) ?? []) {
    const known = recent.get(word);
    if (known) found.push(known);
    else if (IS_UNSPACED.test(word)) for (const pair of pairsOf(word)) found.push(pair);
    else if (!STOP_WORDS.has(word)) found.push(stemOf(word));
  }
  return found;
}

function pairsOf(run: string): string[] {
  const characters = [...run];
  return characters.length === 1 ? characters : characters.slice(1).map((second, at) => characters[at] + second);
}

/** Stemming is slow, and a call meets the same words many times. */
const recent = new Map<string, string>();

function stemOf(word: string): string {
  if (word.length > LONGEST_STEMMED || NOT_PLURAL.has(word)) return word;
  if (recent.size === MOST_KEPT) recent.clear();
  const stem = stemmer(word);
  recent.set(word, stem);
  return stem;
}
