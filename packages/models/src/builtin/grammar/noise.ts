import { terms } from '@vayl/memory';
import { words } from '../text/lexicon.ts';
import type { Sentence } from '../text/sentences.ts';
import { isWord, type Token } from '../text/token.ts';
import { CHATTER, FOREIGN, REQUESTS } from '../words/discourse.ts';
import { AUXILIARIES, MODALS, QUESTION_WORDS, SUBJECT_PRONOUNS } from '../words/function-words.ts';
import { withoutLeadIns } from './markers.ts';
import { isSpecific } from './phrases.ts';

const COURTESIES = words('thanks thx sorry apologies');

/** The marks of our own replies. Read back in, they would revive old values. */
const REPLY_LINE =
  /\(#\d+[),]|\(history\)|\[(?:ADD|SUPERSEDED?|REFINE|COEXIST|DEDUP|RETRACT|ARCHIVE|ACTIVE|HISTORICAL)\]/;
const REPLY = /Based on these facts:|^History for '|^Retracted \(retained|^I don't know/;

export function withoutReplies(text: string): string {
  if (REPLY.test(text) && (text.includes('\n') || !text.startsWith('I') || text.length < 80)) return '';
  return text
    .split('\n')
    .filter((line) => !REPLY_LINE.test(line))
    .join('\n');
}

export function isQuestion({ text, tokens }: Sentence): boolean {
  const asked = tokens.findIndex((token, i) => i < 4 && isWord(token, 'you') && isWord(tokens[i - 1], MODALS));
  const request = tokens.slice(asked + 1, asked + 3).findIndex((token) => isWord(token, REQUESTS));
  if (asked > 0 && request >= 0 && !tokens.some((token) => isWord(token, QUESTION_WORDS) || isWord(token, 'if')))
    return false;
  if (/[?？][!?"')]{0,3}$/.test(text.slice(-5))) return true;
  const [first, second, third] = withoutLeadIns(tokens, new Set());
  if (isWord(first, QUESTION_WORDS)) {
    const inverted = isWord(second, AUXILIARIES) || (second?.tag !== 'PRON' && isWord(third, AUXILIARIES));
    return inverted && !text.endsWith('.');
  }
  const asks = isWord(second, SUBJECT_PRONOUNS) || isWord(second, 'there') || isWord(second, 'anyone');
  return isWord(first, AUXILIARIES) && (asks || (first?.verb === 'be' && second?.tag === 'DET' && first.word !== 'am'));
}

export function isChatter(tokens: readonly Token[]): boolean {
  const [first, second] = withoutLeadIns(tokens, new Set());
  const vague =
    !isSpecific(tokens) && tokens.length <= 8 && !tokens.some((token) => isWord(token, ',') || isWord(token, ';'));
  if (
    vague &&
    ((isWord(first, 'let') && isWord(second, 'me')) || (isWord(tokens[0], COURTESIES) && isWord(tokens[1], 'for')))
  )
    return true;
  return tokens.every((token) => CHATTER.has(token.word) || terms(token.word).length === 0);
}

/** Whether most of its ordinary words are not English. Terse jargon has such words too, but English ones between. */
export function isForeign(tokens: readonly Token[]): boolean {
  const ordinary = tokens.filter((token) => !token.name && /^\p{L}+$/u.test(token.word));
  const unknown = ordinary.filter((token) => !token.known).length;
  const grammar = ordinary.filter((token) => token.word.length > 2 && token.known && token.verb).length;
  const foreign = ordinary.filter((token) => FOREIGN.has(token.word)).length;
  const english = ordinary.some((token) => AUXILIARIES.has(token.word) && token.word !== 'am');
  return (
    !english &&
    (foreign >= 2 ||
      (unknown >= 2 && unknown > ordinary.length / 2 && grammar === 0 && !tokens.some((token) => token.tag === 'NUM')))
  );
}
