import { stemmer } from 'stemmer';
import { STOP_WORDS } from './stop-words.ts';

const UNSPACED = String.raw`\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
const WORD = new RegExp(String.raw`([[${UNSPACED}]--\p{P}]+)|[[\p{L}\p{M}\p{N}]--[${UNSPACED}]]+(?:\+\+|#)?`, 'gv');
const CONTRACTION = /['’](?:s|d|m|t|ll|re|ve)\b/g;
const LONGEST_STEMMED = 40;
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
  for (const [word, unspaced] of folded.matchAll(WORD)) {
    if (unspaced) {
      const characters = [...unspaced];
      if (characters.length === 1) found.push(unspaced);
      for (let i = 1; i < characters.length; i++) found.push(`${characters[i - 1]}${characters[i]}`);
    } else if (!STOP_WORDS.has(word)) {
      found.push(word.length > LONGEST_STEMMED || NOT_PLURAL.has(word) ? word : stemmer(word));
    }
  }
  return found;
}
