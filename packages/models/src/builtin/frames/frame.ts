import type { SlotIndex } from '@vayl/memory';
import type { Meaning } from '../assertion.ts';
import type { Clause } from '../grammar/clause.ts';
import { bare, isDeterminer, nameOf, nameSpan } from '../grammar/phrases.ts';
import { words } from '../text/lexicon.ts';
import { isWord, type Token, textOf } from '../text/token.ts';
import { ARTICLES, PREPOSITIONS, RELATIVES, SELF } from '../words/function-words.ts';

/** A way of saying things. It gives the meanings of a clause, or nothing when the clause is not of its kind. */
export type Frame = (clause: Clause, slots: SlotIndex) => Meaning[] | undefined;

/** What a noun phrase asks about: "Acme's renewal date" is the `renewal date` of Acme. */
export interface Topic {
  entity: string | null;
  attribute: string;
}

const NEWNESS = words('new current latest updated correct actual real');

export function isSelf(subject: readonly Token[]): boolean {
  const phrase = bare(subject);
  return phrase.length === 0 || (phrase.length === 1 && SELF.has(phrase[0]?.word ?? '') && phrase[0]?.text !== 'US');
}

/** Whom a subject names, or null for the user. In "my sister Anna" it is Anna. */
export function entityOf(subject: readonly Token[]): string | null {
  if (isSelf(subject)) return null;
  const phrase = bare(subject);
  const titled = phrase.length > 1 && phrase.every((token) => token.name || token.tag === 'ADP' || token.tag === 'DET');
  if (titled && !isWord(subject[0], 'the')) return textOf(subject);
  const apposed = subject[0]?.tag === 'DET' && !isWord(subject[0], ARTICLES) && !phrase[0]?.name && phrase.at(-1)?.name;
  if (apposed) return nameOf(phrase.slice(phrase.findIndex((token) => token.name)));
  return phrase[0]?.name && subject[0]?.text === 'The' && titled ? textOf(subject) : nameOf(subject);
}

export function topicOf(subject: readonly Token[]): Topic {
  const phrase = bare(subject);
  const link = phrase.findIndex((token, i) => i > 0 && (isWord(token, PREPOSITIONS) || isWord(token, RELATIVES)));
  const owner = phrase.findLastIndex((token) => token.tag === 'POSS');
  const described = link > 0 && isDeterminer(subject[0]) && !phrase[0]?.name;
  if (owner > 0 && !(described && link < owner) && !phrase[owner + 1]?.name) {
    return {
      entity: entityOf(subject.slice(0, owner + subject.length - phrase.length)),
      attribute: attributeOf(phrase.slice(owner + 1)),
    };
  }
  const span = nameSpan(phrase);
  if (span && span[1] - span[0] < phrase.length) {
    const [start, end] = span;
    // "of Acme sales team" names a thing to its last word, but "of the Acme account" only names Acme.
    const toEnd = isWord(phrase[start - 1], 'of') && !phrase.some((token) => isWord(token, RELATIVES));
    const stop = toEnd ? phrase.length : end;
    return { entity: nameOf(phrase.slice(start, stop)), attribute: attributeOf(phrase.toSpliced(start, stop - start)) };
  }
  const of = phrase.findLastIndex((token) => isWord(token, 'of') || isWord(token, 'for'));
  if (!span && of > 0 && of < phrase.length - 1) {
    return { entity: entityOf(phrase.slice(of + 1)), attribute: attributeOf(phrase.slice(0, of)) };
  }
  return {
    entity: null,
    attribute: attributeOf(
      isSelf(phrase.slice(0, 1)) && phrase.length > 1 && !isWord(phrase[0], 'team') ? phrase.slice(1) : phrase,
    ),
  };
}

/** The words of a phrase that can name a slot. */
export function attributeOf(tokens: readonly Token[]): string {
  const grammar = (token: Token): boolean =>
    ['DET', 'PRON', 'AUX', 'PUNCT', 'POSS'].includes(token.tag) || isWord(token, RELATIVES) || isWord(token, NEWNESS);
  const kept = tokens.filter(
    (token, i) => !(grammar(token) && !(i > 0 && isWord(token, 'a') && i === tokens.length - 1)),
  );
  const named = kept.filter(
    (token, i) => token.tag !== 'ADP' || (token.word !== 'of' && token.word !== 'for' && i < kept.length - 1),
  );
  return named.map((token) => token.word).join(' ');
}

/** Whether a phrase calls its thing new, as "my new address" does. */
export function isNew(tokens: readonly Token[]): boolean {
  return tokens.some((token) => isWord(token, NEWNESS) && token.word !== 'current');
}

/** Whether a phrase is short and plain enough to be the subject of a slot. */
export function isNounPhrase(tokens: readonly Token[]): boolean {
  const ordinary = tokens.filter((token) => !token.name && token.tag !== 'DET' && token.tag !== 'ADP');
  const vague = tokens.length === 1 && ['PRON', 'DET', 'ADV'].includes(tokens[0]?.tag ?? '') && !isSelf(tokens);
  return ordinary.length <= 6 && !vague && !isWord(tokens[0], 'there') && !isWord(tokens[0], 'no');
}
