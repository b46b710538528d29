import {
  ABBREVIATIONS,
  AUXILIARIES,
  CLITICS,
  EMPHATIC,
  OPENERS,
  PREPOSITIONS,
  SHORTHAND,
  SUBJECT_PRONOUNS,
} from '../words/function-words.ts';
import { words } from './lexicon.ts';
import { tag } from './tagger.ts';
import type { Token } from './token.ts';

export interface Sentence {
  text: string;
  /** Empty for a sentence that is too long to parse. */
  tokens: Token[];
}

const MOST_TOKENS = 120;
const TITLES = words('mr mrs ms mx');
const MARK = String.raw`[,;:!?.…"“”()\[\]*—–]`;
const ENCLOSED = [
  String.raw`"[^"]{1,200}"|“[^”]{1,200}”|\x60[^\x60]{1,200}\x60|\*{1,2}[^*\s][^*]{0,200}\*{1,2}`,
  String.raw`(?<!\S)['‘]\S.{0,100}?(?<=\S)['’](?![\p{L}\p{N}])`,
  String.raw`\([^()]{1,200}\)`,
].join('|');
/** Marks inside a word belong to it, as in `Node.js`, `9:30` and a URL. */
const PIECE = new RegExp(String.raw`(\s*)(?:(${ENCLOSED})|(${MARK}|[^\s—]{0,500}(?!${MARK})\S))`, 'guy');
const BULLET = /^\s*(?:[-*•>#]+|\d{1,3}[.)])\s+/;
const INITIALS = /^(?:\p{L}\.){0,5}\p{L}$/u;
const CLITIC = /^(.+?)(n't|'s|'m|'re|'ve|'ll|'d|(?<=s)')$/;

/** Splits text into tagged sentences. A line break always ends one. */
export function sentences(text: string): Sentence[] {
  return [...eachSentence(text)];
}

/** The same, but each is tagged only when it is asked for. */
export function* eachSentence(text: string): Generator<Sentence> {
  for (const line of text.split('\n')) {
    const found: Token[][] = [[]];
    const pieces = piecesOf(line.replace(BULLET, '').trim());
    pieces.forEach((piece, i) => {
      const sentence = found.at(-1) ?? [];
      const [last, next] = [sentence.at(-1), pieces[i + 1]];
      if (last && next && belongsTo(last, piece, next)) last.text += piece.text;
      else if (last && !next && piece.text === '.' && last.text.includes('.') && INITIALS.test(last.text))
        last.text += '.';
      else sentence.push(piece);
      if (next?.gap && (closes(piece) || (piece.name && /[.!?].$/.test(piece.text) && opens(next)))) {
        if (sentence.at(-1) === piece) found.push([]);
      }
    });
    for (const sentence of found) if (sentence.length > 0) yield toSentence(sentence);
  }
}

function piecesOf(line: string): Token[] {
  return [...line.matchAll(PIECE)].map(([, gap = '', enclosed, plain = '']) => {
    const text = enclosed ?? plain;
    const aside = enclosed?.startsWith('(') ?? false;
    const word = text.toLowerCase().replaceAll('’', "'");
    return { text, gap, word, tag: aside ? 'ASIDE' : '', verb: null, name: !!enclosed && !aside, known: false };
  });
}

function closes(piece: Token): boolean {
  return piece.text === '.' || piece.text === '!' || piece.text === '?';
}

function opens(piece: Token): boolean {
  return /^\p{Lu}/u.test(piece.text) && piece.text !== 'A' && OPENERS.has(piece.word.replace(CLITIC, '$1'));
}

/** The stop of "Dr." or "J. R. R.", and the mark of "Yahoo! was…", are part of the word. */
function belongsTo(word: Token, mark: Token, next: Token): boolean {
  if (!closes(mark) || mark.gap || closes(word)) return false;
  const capitalised = /^\p{Lu}/u.test(word.text);
  // "Order no. 5"
  if (word.text === 'no' && word.gap && mark.text === '.' && (/\d/.test(next.text) || next.text === 'is')) return true;
  if (capitalised && (AUXILIARIES.has(next.text) || next.word === "'s")) return true;
  const short = ABBREVIATIONS.has(word.word) || (INITIALS.test(word.text) && (capitalised || word.text.length > 1));
  return mark.text === '.' && short && !opens(next);
}

function toSentence(pieces: Token[]): Sentence {
  const text = pieces.map((piece, i) => (i === 0 ? '' : piece.gap) + piece.text).join('');
  if (pieces.length > MOST_TOKENS) return { text, tokens: [] };
  const tokens = pieces.flatMap(expand);
  markNames(tokens, text);
  return { text, tokens: tag(tokens) };
}

function expand(piece: Token): Token[] {
  if (piece.name || piece.tag) return [piece];
  const [first, ...others] = (piece.text === 'IM' ? undefined : SHORTHAND.get(piece.word)) ?? [];
  if (first) return [{ ...piece, word: first }, ...others.map((word) => ({ ...piece, text: '', gap: '', word }))];
  const [, host, clitic] = CLITIC.exec(piece.word) ?? [];
  if (!host || !clitic) return [piece];
  return [
    { ...piece, text: piece.text.slice(0, host.length), word: host },
    { ...piece, text: piece.text.slice(host.length), gap: '', word: CLITICS.get(clitic) ?? "'s" },
  ];
}

/** "We Will Rock You was…" begins with a title, and "Will Smith is…" with a name. */
function isTitle(tokens: Token[], at: number): boolean {
  const word = tokens[at]?.word ?? '';
  if (at > 0 || !(AUXILIARIES.has(word) || SUBJECT_PRONOUNS.has(word) || word === 'no')) return false;
  const verb = tokens.findIndex(
    (token, i) => i > 0 && token.gap && !/^\p{Lu}/u.test(token.text) && !PREPOSITIONS.has(token.word),
  );
  return verb > 1 && /^\p{Lu}/u.test(tokens[verb - 1]?.text ?? '') && ['is', 'was'].includes(tokens[verb]?.word ?? '');
}

function isNameLike({ word }: Token): boolean {
  return /^\p{L}{2,}$/u.test(word) && ![AUXILIARIES, PREPOSITIONS, OPENERS].some((closed) => closed.has(word));
}

function markNames(tokens: Token[], text: string): void {
  if (text === text.toUpperCase()) return;
  const capital = (token?: Token): boolean => !!token && /^\p{Lu}/u.test(token.text) && token.word !== 'i';
  tokens.forEach((token, i) => {
    const [before, next] = [tokens[i - 1], tokens[i + 1]];
    // The numeral of "Elizabeth I is…" is no pronoun.
    if (token.text === 'I' && before?.name && next?.word === 'is') token.name = true;
    // A title makes a name of the next word, with or without capitals.
    if (before && TITLES.has(before.word) && !/\d/.test(tokens[i - 2]?.word ?? '') && isNameLike(token))
      [before.name, token.name] = [true, true];
    if (token.tag || !capital(token) || (EMPHATIC.has(token.word) && token.text === token.text.toUpperCase())) return;
    const initial = !before || before.text === ':' || (!before.word.match(/[\p{L}\p{N}]/u) && OPENERS.has(token.word));

    token.name ||=
      !initial ||
      isTitle(tokens, i) ||
      (AUXILIARIES.has(next?.word ?? '') && !OPENERS.has(token.word) && next?.word !== 'not');
  });
}
