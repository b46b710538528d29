import { terms } from '@vayl/memory';
import { words } from '../text/lexicon.ts';
import type { Sentence } from '../text/sentences.ts';
import { isWord, type Token, textOf } from '../text/token.ts';
import { CHATTER, FOREIGN, IDLE, REQUESTS } from '../words/discourse.ts';
import { AUXILIARIES, MODALS, QUESTION_WORDS, SUBJECT_PRONOUNS } from '../words/function-words.ts';
import { withoutLeadIns } from './markers.ts';
import { isSpecific } from './phrases.ts';

const COURTESIES = words('thanks thx sorry apologies');
const DEFINITE = words('the my our');
const BREAKS = words(', ; - — – so but');
const COURTEOUS = words('you that need want helps');
const LONGEST_PLEASANTRY = 8;

/** The part of a sentence that tells something: none of a question, and the start of "I moved, can you help?" */
export function telling(sentence: Sentence): Sentence | undefined {
  const { tokens } = sentence;
  const asks = (start: number): boolean => isQuestion({ text: '', tokens: tokens.slice(start) });
  const closes = (start: number): boolean => asks(start) || isRequest(tokens.slice(start));
  // "…if you need me" is a courtesy, and no condition.
  const courtesy = tokens.findIndex(
    (token, i) => i > 2 && isWord(token, 'if') && isWord(tokens[i + 1], COURTEOUS) && isWord(tokens[i + 2], COURTEOUS),
  );
  if (!isQuestion(sentence) && courtesy < 0) return sentence;
  const end = courtesy < 0 ? tokens.findIndex((token, i) => i > 1 && isWord(token, BREAKS) && closes(i + 1)) : courtesy;
  if (end < 0 || asks(0) || isWord(tokens[0], QUESTION_WORDS) || isWord(tokens[0], 'if')) return undefined;
  return { text: textOf(tokens.slice(0, end)), tokens: tokens.slice(0, end) };
}

/** Chat leaves out the question mark, so the order of the words counts too. */
function isQuestion({ text, tokens }: Sentence): boolean {
  if (isRequest(tokens)) return false;
  if (/[?？][!?"')]{0,3}$/.test(text.slice(-5))) return true;
  const [first, second, third] = withoutLeadIns(tokens, new Set());
  if (isWord(first, QUESTION_WORDS)) {
    const inverted = isWord(second, AUXILIARIES) || (second?.tag !== 'PRON' && isWord(third, AUXILIARIES));
    return inverted && !text.endsWith('.');
  }
  const asks = isWord(second, SUBJECT_PRONOUNS) || isWord(second, 'there') || isWord(second, 'anyone');
  return isWord(first, AUXILIARIES) && (asks || (first?.verb === 'be' && second?.tag === 'DET' && first.word !== 'am'));
}

/** "Could you update my address to…?" asks for nothing but a change to memory. */
function isRequest(tokens: readonly Token[]): boolean {
  const you = tokens.findIndex((token, i) => i < 4 && isWord(token, 'you') && isWord(tokens[i - 1], MODALS));
  const asking = tokens.some((token) => isWord(token, QUESTION_WORDS) || isWord(token, 'if'));
  return you > 0 && !asking && tokens.slice(you + 1, you + 3).some((token) => isWord(token, REQUESTS));
}

/** A greeting, an acknowledgement or a report of progress. */
export function isChatter(tokens: readonly Token[]): boolean {
  // "The report is ready" is made of small words, but is about something.
  if (isWord(tokens[0], DEFINITE) && tokens.some((token) => token.verb === 'be')) return false;
  if (
    tokens.every(
      (token, at) =>
        (CHATTER.has(token.word) && !(token.name && isWord(tokens[at - 1], 'the'))) || terms(token.word).length === 0,
    )
  )
    return true;
  if (tokens.length > LONGEST_PLEASANTRY || isSpecific(tokens)) return false;
  const ongoing = isWord(tokens[0], 'still') && isWord(tokens[1], CHATTER) && tokens[1]?.word.endsWith('ing');
  if (ongoing || tokens.some((_, at) => IDLE.at(tokens, at))) return true;
  if (tokens.slice(0, -1).some(({ tag }) => tag === 'PUNCT')) return false;
  const [first, second] = withoutLeadIns(tokens, new Set());
  return (isWord(first, 'let') && isWord(second, 'me')) || (isWord(tokens[0], COURTESIES) && isWord(tokens[1], 'for'));
}

/** Terse jargon has unknown words too, but with English verbs or numbers between them. */
export function isForeign(tokens: readonly Token[]): boolean {
  const ordinary = tokens.filter((token) => !token.name && /^\p{L}+$/u.test(token.word));
  if (ordinary.some((token) => AUXILIARIES.has(token.word) && token.word !== 'am')) return false;
  if (ordinary.filter((token) => FOREIGN.has(token.word)).length >= 2) return true;
  const unknown = ordinary.filter((token) => !token.known).length;
  const english = tokens.some(
    (token) =>
      token.tag === 'NUM' || (token.word.length > 2 && (token.known || token.word.endsWith('ed')) && token.verb),
  );
  return unknown >= 2 && unknown > ordinary.length / 2 && !english;
}
