import { isCapitalised, isWord, splitAt, type Token, textOf, trimPunctuation } from '../text/token.ts';
import { ARTICLES, DEMONSTRATIVES, OWN, PREPOSITIONS, THEIR } from '../words/function-words.ts';
import { formOf } from './main-verb.ts';

/** What follows a verb: its object, then each prepositional phrase. */
export interface Complement {
  object: Token[];
  phrases: { preposition: string; tokens: Token[]; all: Token[] }[];
}

export function complementOf(tokens: readonly Token[]): Complement {
  const complement: Complement = { object: [], phrases: [] };
  for (const token of tokens) {
    const phrase = complement.phrases.at(-1);
    if (isWord(token, PREPOSITIONS) && token.word !== 'of' && token.word !== 'per') {
      complement.phrases.push({ preposition: token.word, tokens: [], all: [token] });
    } else if (phrase) {
      phrase.tokens.push(token);
      phrase.all.push(token);
    } else complement.object.push(token);
  }
  return complement;
}

/** The first phrase that begins with one of these prepositions. */
export function phraseAfter(
  { phrases }: Complement,
  ...prepositions: string[]
): Complement['phrases'][number] | undefined {
  return phrases.find(({ preposition }) => prepositions.includes(preposition));
}

/** Whether a phrase holds a name, a number or a term that no dictionary has. */
export function isSpecific(tokens: readonly Token[]): boolean {
  return tokens.some(
    (token) => token.name || token.tag === 'NUM' || token.tag === 'PROPN' || (!token.known && token.tag === 'NOUN'),
  );
}

/** Taggers take "a fraud hold" and "is jazz" for verbs, so after the main verb those count as nouns too. */
export function isNoun(token: Token | undefined): boolean {
  return token?.tag === 'NOUN' || (token?.tag === 'VERB' && formOf(token) !== 'past');
}

export function isDeterminer(token: Token | undefined): boolean {
  return [ARTICLES, OWN, THEIR, DEMONSTRATIVES].some((set) => isWord(token, set));
}

/** A noun phrase without its determiner. */
export function bare(tokens: readonly Token[]): Token[] {
  const trimmed = trimPunctuation(tokens);
  return trimmed.length > 1 && isDeterminer(trimmed[0]) ? trimmed.slice(1) : trimmed;
}

/** A phrase as a value: no determiner, and no quotation marks around it. */
export function nameOf(tokens: readonly Token[]): string {
  const phrase = bare(tokens);
  const text = textOf(phrase);
  const quoted = phrase.length === 1 && /^["“'‘`*]/.test(text) && phrase[0]?.name;
  return quoted ? text.replace(/^(?:\*+|.)|[.,]?(?:\*+|.)$/g, '') : text;
}

/** The items of "a, b and c". A name such as "Trinidad and Tobago" cannot be told from two, so only lists are split. */
export function itemsOf(tokens: readonly Token[]): Token[][] {
  return splitAt(tokens, (token) => isWord(token, ',') || token.tag === 'CCONJ');
}

/** From the first to the last capitalised word, with any number that follows: the name inside a noun phrase. */
export function nameSpan(tokens: readonly Token[]): [start: number, end: number] | undefined {
  const named = (token: Token): boolean => token.name || (isCapitalised(token) && !isDeterminer(token) && !token.known);
  const start = tokens.findIndex(named);
  if (start < 0) return undefined;
  const last = tokens.findLastIndex(named);
  return [start, tokens[last + 1]?.tag === 'NUM' ? last + 2 : last + 1];
}

/** Cuts a phrase where a comment on it begins: a relative clause, a reason or a comparison. */
export function beforeComment(tokens: readonly Token[], stops: ReadonlySet<string>): Token[] {
  const at = tokens.findIndex((token, i) => i > 0 && isWord(token, stops));
  return trimPunctuation(at < 0 ? tokens : tokens.slice(0, at));
}

/** Three or more short items are a list, whatever is said of them. */
export function isEnumeration(tokens: Token[]): boolean {
  const items = itemsOf(tokens);
  const plain = (item: Token[]): boolean => item.length <= 3 && !item.some(({ tag }) => tag === 'ADP' || tag === 'NUM');
  return items.length > 2 && items.every(plain) && tokens.some((token) => isWord(token, 'and'));
}
