import type { Meaning } from '../assertion.ts';
import { type Clause, isEvent } from '../grammar/clause.ts';
import {
  bare,
  beforeComment,
  complementOf,
  isEnumeration,
  isNoun,
  isSpecific,
  itemsOf,
  nameOf,
} from '../grammar/phrases.ts';
import { attributeOf, isNew, isNounPhrase, isSelf } from '../grammar/topic.ts';
import { words } from '../text/lexicon.ts';
import { kindOf, shapesOf } from '../text/sorts.ts';
import { isCapitalised, isWord, type Token } from '../text/token.ts';
import { INDEFINITE } from '../words/function-words.ts';
import { ATTRIBUTES, DEVICES } from '../words/kinds.ts';
import { type Holds, LIGHT, LIST_LIKE, MAKING, OCCURRING, ONCE, SINGLE_VALUED } from '../words/verbs.ts';
import type { Frame } from './frame.ts';

/** A relation's own words, and its value. */
interface Parts {
  naming: Token[];
  preposition: string;
  value: Token[];
}

const COMMENTS = words('which who because when unless');
const PARTS_OF_THINGS = words('idea end rest start middle top bottom back front beginning');
const MOST_WORDS = 6;

/** Any other "X <relation> Y". The relation's own words name the slot. */
export const relation: Frame = (clause) => {
  const { subject, predicate, marks } = clause;
  if (!predicate[0]?.verb || !isNounPhrase(subject) || marks.has('needed') || marks.has('able')) return undefined;

  const parts = clause.voice === 'imperative' ? undefined : partsOf(predicate);
  if (!parts || !isValue(parts)) return undefined;
  const made =
    isEvent(clause) &&
    MAKING.has(predicate[0].verb) &&
    [subject, bare(parts.value)].every((name) => name.length > 0 && name.every(isCapitalised));
  if (made && parts.naming.length === 1) {
    return [
      {
        act: 'state',
        attribute: `${predicate[0].word} ${parts.preposition}`.trim(),
        value: nameOf(parts.value),
        holds: 'many',
      },
    ];
  }
  if (!isLasting(clause, parts)) return undefined;
  if (predicate[0].verb === 'have' && parts.naming.length === 1)
    return withoutSharedNoun(itemsOf(parts.value)).map(possession);

  const holds = isEnumeration(parts.value) ? 'many' : holdsOf(clause, parts);
  const listed = holds === 'many' && !parts.value.some((token) => token.tag === 'ADP' && token.word !== 'of');
  const attribute = attributeFor(parts, predicate[0].verb !== 'be');
  return (listed ? itemsOf(parts.value) : [parts.value]).map((item) => ({
    act: 'state',
    attribute,
    value: nameOf(item),
    holds,
  }));
};

/** In "was born in the city of Lyon" the noun says what sort of value follows, and "the" that there is one. */
export const classified: Frame = (clause) => {
  const { subject, predicate } = clause;
  if (!isNounPhrase(subject) || (isSelf(subject) && isEvent(clause))) return undefined;
  const at = predicate.findIndex((token, i) => isWord(token, 'the') && isWord(predicate[i + 2], 'of'));
  const naming = predicate.slice(0, at + 2);
  const value = predicate.slice(at + 3);
  if (at < 1 || at > 3 || (at === 1 && predicate[0]?.verb === 'be') || naming.some((token) => token.name))
    return undefined;
  if (
    value.length === 0 ||
    (value[0]?.tag === 'DET' && !value[0].name) ||
    naming.at(-1)?.tag === 'NUM' ||
    isWord(naming.at(-1), PARTS_OF_THINGS)
  )
    return undefined;
  const attribute = attributeOf(naming.filter((token) => token.verb !== 'be'));
  return [{ act: 'state', attribute, value: nameOf(value), holds: 'one' }];
};

function partsOf(predicate: Token[]): Parts | undefined {
  const [verb, ...rest] = beforeComment(predicate, COMMENTS);
  if (!verb) return undefined;
  const { object, phrases } = complementOf(rest);
  const phrase = phrases.find(({ tokens }) => tokens.length > 0);
  const after = (naming: Token[], link: Token | undefined): Parts | undefined =>
    link && naming.length <= 3
      ? { naming, preposition: link.word, value: rest.slice(rest.indexOf(link) + 1) }
      : undefined;
  if (verb.verb === 'be') {
    const of = object.findIndex((token) => isWord(token, 'of'));
    const naming = bare(of > 0 ? object.slice(0, of) : object);
    return naming.length === 0 || isSpecific(naming) ? undefined : after(naming, of > 0 ? object[of] : phrase?.all[0]);
  }
  // In "stores logs in S3" the object is part of the relation, and the value follows the preposition.
  const plain = !isSpecific(object) && !isWord(object[0], INDEFINITE) && !LIST_LIKE.has(verb.verb ?? '');
  const linking =
    object.length === 0 ||
    (plain && phrase && (isSpecific(phrase.tokens) || ['keep', 'store'].includes(verb.verb ?? '')));
  return linking ? after([verb, ...bare(object)], phrase?.all[0]) : { naming: [verb], preposition: '', value: rest };
}

/** A name, a quantity or a short noun phrase. Anything else is prose, and is better kept as a note. */
function isValue({ naming, value }: Parts): boolean {
  const ordinary = value.filter((token) => !token.name && !['DET', 'PUNCT', 'CCONJ'].includes(token.tag));
  const prose = ordinary.some((token) => ['PRON', 'AUX', 'SCONJ', 'PART'].includes(token.tag));
  if (ordinary.length > MOST_WORDS || (prose && !value[0]?.name)) return false;

  const { object } = complementOf(value);
  if (isSpecific(object) || shapesOf(nameOf(object)).length > 0) return true;
  const light = naming.length === 1 && LIGHT.has(naming[0]?.verb ?? '');
  return !light && isNoun(object.at(-1)) && ordinary.length <= 4 && (object[0]?.tag !== 'VERB' || object.length === 1);
}

/** The past tense mostly tells of an event, but "was founded by Ana" and "died in Lyon" stay true. */
function isLasting(clause: Clause, { naming, value }: Parts): boolean {
  const { subject, tense, voice, marks } = clause;
  if (marks.has('formerly') || marks.has('ceased') || marks.has('begun') || ONCE.has(naming[0]?.verb ?? ''))
    return true;
  if (tense !== 'past') return !isEvent(clause);
  return voice === 'passive' && !isSelf(subject) && [...subject, ...value].some((token) => token.name);
}

function attributeFor({ naming: [first, ...others], preposition, value }: Parts, active: boolean): string {
  const timed = shapesOf(nameOf(value)).some((shape) => shape === 'time' || shape === 'day');
  const direct = preposition !== '' || first?.verb === 'start' || first?.verb === 'begin';
  if (timed && others.length === 0 && direct && OCCURRING.has(first?.verb ?? '')) return 'time';
  return [active ? thirdPerson(first?.verb ?? '') : first?.word, attributeOf(others), preposition]
    .filter(Boolean)
    .join(' ');
}

function thirdPerson(verb: string): string {
  if (verb === 'have') return 'has';
  return /(?:[sxzo]|[cs]h)$/.test(verb) ? `${verb}es` : `${verb.replace(/([^aeiou])y$/, '$1ie')}s`;
}

function holdsOf({ predicate, voice }: Clause, { naming, preposition, value }: Parts): Holds {
  const verb = predicate[0]?.verb ?? '';
  const measured = shapesOf(nameOf(complementOf(value).object)).length > 0;
  const listed = naming.some((token, i) => LIST_LIKE.has(token.word) || (i === 0 && LIST_LIKE.has(token.verb ?? '')));
  if (listed) return measured || (voice === 'progressive' && itemsOf(value).length === 1) ? 'unsure' : 'many';
  if (verb === 'be') return isSpecific(value) ? 'one' : 'unsure';
  return ONCE.has(verb) || (SINGLE_VALUED.has(verb) && (measured || (preposition !== '' && isSpecific(value))))
    ? 'one'
    : 'unsure';
}

/** In "the Slack and Jira integrations" the noun belongs to every name, and stays in the statement of each. */
function withoutSharedNoun(items: Token[][]): Token[][] {
  const last = items.at(-1) ?? [];
  const noun = last.findIndex((token) => !token.name);
  const named = items.length > 1 && items.slice(0, -1).every((item) => bare(item).every((token) => token.name));
  return named && noun > 0 && isNoun(last[noun]) ? [...items.slice(0, -1), last.slice(0, noun)] : items;
}

/** "has 30 seats", "has a budget of $5k", "has low priority", "has asthma" */
function possession(item: Token[]): Meaning {
  const phrase = bare(item);
  const value = nameOf(item);
  const of = phrase.findIndex((token, i) => isWord(token, 'of') && !isWord(phrase[i - 1], 'as'));
  const { object } = complementOf(phrase);
  const one = { act: 'state', holds: 'one', change: isNew(item) || undefined } as const;
  if (of > 0 && shapesOf(nameOf(phrase.slice(of + 1))).length > 0) {
    return { ...one, attribute: attributeOf(phrase.slice(0, of)), value: nameOf(phrase.slice(of + 1)) };
  }
  if (phrase[0]?.tag === 'NUM' && phrase.length > 1) return { ...one, attribute: attributeOf(phrase.slice(1)), value };
  if (object.length > 1 && isWord(object.at(-1), ATTRIBUTES) && !isNew(item)) {
    return { ...one, attribute: attributeOf(phrase.slice(object.length - 1)), value, holds: 'unsure' };
  }
  const kind = kindOf(value);
  return {
    act: 'state',
    attribute: kind && (DEVICES.has(kind) || kind === 'condition') ? kind : 'has',
    value,
    holds: 'many',
  };
}
