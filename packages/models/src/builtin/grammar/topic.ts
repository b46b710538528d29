import { words } from '../text/lexicon.ts';
import { isWord, type Token, textOf } from '../text/token.ts';
import { ARTICLES, PREPOSITIONS, QUESTION_WORDS, RELATIVES, SELF } from '../words/function-words.ts';
import { ATTRIBUTES, FILLED } from '../words/kinds.ts';
import { bare, isDeterminer, nameOf, nameSpan } from './phrases.ts';

/** What a noun phrase asks about: "Acme's renewal date" is the `renewal date` of Acme. */
export interface Topic {
  entity: string | null;
  attribute: string;
}

const NEWNESS = words('new latest updated correct actual real');
const VAGUE = words('there no one nobody nothing neither none something everything anything you your');
const MOST_WORDS = 6;

export function isSelf(subject: readonly Token[]): boolean {
  const phrase = bare(subject);
  return phrase.length === 0 || (phrase.length === 1 && SELF.has(phrase[0]?.word ?? '') && phrase[0]?.text !== 'US');
}

/** Whom a subject names, or null for the user. In "my sister Anna" it is Anna. */
export function entityOf(subject: readonly Token[]): string | null {
  if (isSelf(subject) || (subject.length === 1 && isWord(subject[0], 'there'))) return null;
  const phrase = bare(subject);
  const titled = phrase.length > 1 && phrase.every((token) => token.name || token.tag === 'ADP' || token.tag === 'DET');
  if (titled && subject[0]?.text !== 'the' && subject[0]?.text !== 'my') return textOf(subject);
  const owned = isDeterminer(subject[0]) && !isWord(subject[0], ARTICLES);
  const name = phrase.findIndex((token) => token.name);
  if (owned && name > 0 && phrase.at(-1)?.name && !phrase.some((token) => token.tag === 'ADP'))
    return nameOf(phrase.slice(name));
  return nameOf(
    isWord(phrase[0], NEWNESS) && phrase.length > 1 && subject.length > phrase.length ? phrase.slice(1) : subject,
  );
}

export function topicOf(subject: readonly Token[]): Topic {
  const phrase = bare(subject);
  const split = (start: number, end: number): Topic => ({
    entity: isSelf(phrase.slice(start, end)) ? null : nameOf(phrase.slice(start, end)),
    attribute: attributeOf(phrase.toSpliced(start, end - start)),
  });
  const link = phrase.findIndex((token, i) => i > 0 && (isWord(token, PREPOSITIONS) || isWord(token, RELATIVES)));
  const owner = phrase.findLastIndex((token) => token.tag === 'POSS');
  if (owner > 0 && !(isDeterminer(subject[0]) && link > 0 && link < owner)) return split(0, owner);

  const [start, end] = nameSpan(phrase) ?? [0, 0];
  if (end > 0 && end - start < phrase.length) {
    // "of Acme sales team" names a thing to its last word, but "of the Acme account" only names Acme.
    const of = phrase.slice(0, start).findLastIndex((token) => token.tag === 'ADP' || token.tag === 'DET');
    const whole = isWord(phrase[of], 'of') && start - of <= 2 && !phrase.some((token) => isWord(token, RELATIVES));
    return whole ? split(of + 1, phrase.length) : split(start, end);
  }
  const isLink = (token: Token): boolean => isWord(token, 'of') || isWord(token, 'for');
  const of = end > 0 ? phrase.findIndex(isLink) : phrase.findLastIndex(isLink);
  if (of > 0 && of < phrase.length - 1 && (end === 0 || isDeterminer(subject[0]))) return split(of + 1, phrase.length);
  const own = phrase.length > 1 && isSelf(phrase.slice(0, 1)) && !isWord(phrase[0], 'team');
  return { entity: null, attribute: attributeOf(own ? phrase.slice(1) : phrase) };
}

/** The words of a phrase that can name a slot. */
export function attributeOf(tokens: readonly Token[]): string {
  const kept = tokens.filter((token, i) => {
    if (i > 0 && i === tokens.length - 1 && isWord(token, 'a')) return true;
    if (token.tag === 'ADP')
      return token.word !== 'of' && token.word !== 'for' && (i === 0 || isWord(token, 'to')) && i < tokens.length - 1;
    const grammar = ['DET', 'PRON', 'AUX', 'PUNCT', 'POSS'].includes(token.tag) || isWord(token, RELATIVES);
    return !grammar && !isWord(token, NEWNESS) && !isWord(token, 'current');
  });
  return kept.map((token) => token.word).join(' ');
}

/** Whether a phrase calls its thing new, as "my new address" does. */
export function isNew(tokens: readonly Token[]): boolean {
  return tokens.some((token, i) => isWord(token, NEWNESS) && !(i === 0 && tokens[1]?.name));
}

/** Whether a phrase names an attribute, such as "deadline" or "favorite film", and not a thing. */
export function isAttribute(subject: readonly Token[]): boolean {
  const parts = topicOf(subject).attribute.split(' ');
  return (
    [ATTRIBUTES, FILLED].some((nouns) => nouns.has(parts.at(-1) ?? '')) ||
    parts.includes('favorite') ||
    parts.includes('preferred')
  );
}

/** Whether a phrase may also stand for the person or thing that fills the attribute. */
export function isFilled(subject: readonly Token[]): boolean {
  return FILLED.has(topicOf(subject).attribute.split(' ').at(-1) ?? '');
}

/** Whether a phrase is short and definite enough to be the subject of a slot. */
export function isNounPhrase(tokens: readonly Token[]): boolean {
  const [first] = tokens;
  if (isSelf(tokens)) return true;
  if (tokens.some((token, i) => i > 0 && (isWord(token, 'us') || isWord(token, 'me')))) return false;
  if (
    !first ||
    isWord(first, VAGUE) ||
    isWord(first, QUESTION_WORDS) ||
    (['SCONJ', 'PRON'].includes(first.tag) && !isDeterminer(first))
  )
    return false;
  if (tokens.length === 1) return !isDeterminer(first);
  const ordinary = tokens.filter((token) => !token.name && token.tag !== 'DET' && token.tag !== 'ADP');
  return ordinary.length <= MOST_WORDS && (first.tag !== 'ADP' || tokens[1]?.name === true || tokens.length < 4);
}
