import type { Meaning } from '../assertion.ts';
import { type Clause, isEvent } from '../grammar/clause.ts';
import {
  bare,
  beforeComment,
  complementOf,
  isNoun,
  isSpecific,
  itemsOf,
  nameOf,
  nameSpan,
  phraseAfter,
} from '../grammar/phrases.ts';
import { attributeOf, isAttribute, isFilled, isNew, isNounPhrase, isSelf, topicOf } from '../grammar/topic.ts';
import { words } from '../text/lexicon.ts';
import { kindOf, shapesOf } from '../text/sorts.ts';
import { isCapitalised, isWord, type Token, textOf } from '../text/token.ts';
import { INDEFINITE, OWN, THEIR } from '../words/function-words.ts';
import { DEVICES, JOBS, KIN } from '../words/kinds.ts';
import { BLAME, LIST_LIKE, PRAISE } from '../words/verbs.ts';
import type { Frame } from './frame.ts';
import { LOCATIVES, placed, valued } from './value.ts';

const COMMENTS = words('which because unless who after');
const ASSESSED = words('set assessed reassessed rated listed marked recorded confirmed classified graded fixed capped');
/** Kinds that describe a thing, where others would name one. */
const QUALITIES = words('status diet marital_status priority color level');
const DUTIES = words('call duty');

/** "The upload cap is 25 MB", "Ana is our designer", "standup is at 9:30" */
export const attribute: Frame = (clause, slots) => {
  const { subject, predicate, marks } = clause;
  const verb = predicate[0]?.verb;
  if (marks.has('able')) return undefined;
  if (verb !== 'be' && verb !== 'become' && verb !== 'remain') return turned(clause);
  let rest = beforeComment(predicate.slice(1), COMMENTS);
  const assessed = isWord(rest[0], ASSESSED) && ['as', 'at'].includes(rest[1]?.word ?? '');
  if (assessed) rest = rest.slice(2);
  if (rest.length === 0) return undefined;
  if (!isNounPhrase(subject)) return corrected(clause, rest);
  if (marks.has('needed') && !isAttribute(subject)) return undefined;

  const declared = isSelf(subject) ? undefined : slots.find(topicOf(subject).attribute);
  const found =
    declared || assessed
      ? valued(subject, rest)
      : (inverted(subject, rest) ?? placed(subject, rest) ?? described(clause, rest));
  if (!found || clause.tense !== 'past' || verb !== 'be' || clause.voice === 'passive' || marks.has('formerly')) {
    return verb === 'become' ? found?.map((meaning) => ({ ...meaning, change: true })) : found;
  }
  // "The outage was on Monday" and "her last reading was 7.2" are still so.
  const measured = found.every((meaning) => meaning.act === 'state' && shapesOf(meaning.value).length > 0);
  return measured && clause.fronted.length === 0
    ? found.map((meaning) => ({ ...meaning, holds: 'unsure' }))
    : [{ act: 'note' }];
};

/** "went vegan", "turned 35", "the deal closed won", "got a new Pixel" */
function turned(clause: Clause): Meaning[] | undefined {
  const { subject, predicate } = clause;
  if (!isEvent(clause) || !isNounPhrase(subject)) return undefined;
  const verb = predicate[0]?.verb ?? '';
  const rest = complementOf(predicate.slice(1)).object;
  const state = (attribute: string, value: string): Meaning[] => [
    { act: 'state', attribute, value, holds: 'one', change: true },
  ];
  if (kindOf(textOf(predicate)) === 'status' && !isSelf(subject)) return state('status', textOf(predicate));
  const value = nameOf(rest.filter((token) => !isWord(token, 'new')));
  const kind = kindOf(value) ?? '';
  if (verb === 'turn' && /^\d\d?$/.test(value)) return state('age', value);
  if (['go', 'turn', 'get'].includes(verb) && QUALITIES.has(kind) && rest.length === predicate.length - 1)
    return state(kind, value);
  if (!['get', 'buy'].includes(verb) || !DEVICES.has(kind) || !isWord(rest[0], INDEFINITE)) return undefined;
  return [
    {
      act: 'state',
      attribute: kind,
      value,
      holds: 'unsure',
      change: isNew(rest) || predicate.some((token) => token.verb === 'replace'),
    },
  ];
}

/** "Actually it's on Thursday" corrects whatever was just said. */
function corrected({ subject, marks }: Clause, rest: Token[]): Meaning[] | undefined {
  const value = isWord(rest[0], LOCATIVES) ? rest.slice(1) : rest;
  const pointing = subject.length === 1 && ['it', 'that'].includes(subject[0]?.word ?? '');
  if (!pointing || !isSpecific(value) || value.length > 5 || !(marks.has('change') || marks.has('correction')))
    return undefined;
  return [{ act: 'state', entity: null, attribute: null, value: nameOf(value), holds: 'one' }];
}

/** "Ana is the lead of billing" says who the lead of billing is. */
function inverted(subject: Token[], rest: Token[]): Meaning[] | undefined {
  const proper =
    bare(subject).length === subject.length &&
    (subject.length === 1 || subject.every((token) => isCapitalised(token) || !token.known));
  if (!proper || isSelf(subject) || isAttribute(subject)) return undefined;
  const value = nameOf(subject);
  if (rest[0]?.word === 'on-call' || (isWord(rest[0], 'on') && isWord(rest[1], DUTIES))) {
    const scope = attributeOf(phraseAfter(complementOf(rest), 'for')?.tokens ?? []);
    return [{ act: 'state', entity: null, attribute: 'on call', value, holds: 'one', scope: scope || undefined }];
  }
  const owned = rest.some((token) => token.tag === 'POSS') || isWord(rest[0], OWN) || isWord(rest[0], THEIR);
  const definite = isWord(rest[0], 'the') && (!rest[1]?.name || !rest.at(-1)?.name || JOBS.has(rest[1].word));
  if (
    !(owned || definite) ||
    shapesOf(nameOf(rest)).length > 0 ||
    !isNounPhrase(rest) ||
    rest.some((token) => isWord(token, 'one'))
  )
    return undefined;
  const topic = topicOf(rest);
  const holds = isWord(bare(rest).at(-1), LIST_LIKE) && !topic.attribute.includes('best') ? 'many' : 'one';
  return topic.attribute ? [{ act: 'state', ...topic, value, holds, change: isNew(rest) || undefined }] : undefined;
}

function isOpinion(tokens: Token[]): boolean {
  return (
    !isSpecific(tokens) && tokens.some((token) => isWord(token, 'too') || isWord(token, PRAISE) || isWord(token, BLAME))
  );
}

function described(clause: Clause, rest: Token[]): Meaning[] | undefined {
  const { subject } = clause;
  const value = nameOf(rest);
  const complement = complementOf(rest);
  const { object, phrases } = complement;
  const state = (attribute: string, text = value): Meaning => ({ act: 'state', attribute, value: text, holds: 'one' });
  const person = isSelf(subject) || bare(subject).every(isCapitalised) || isWord(subject[0], 'my');
  if (isOpinion(object)) return undefined;
  if (!isAttribute(subject) || isFilled(subject)) {
    if (
      /^\d{1,3} years? old$/.test(value) ||
      ((isSelf(subject) || isWord(subject.at(-1), KIN)) && /^\d\d?$/.test(value))
    )
      return [state('age')];
    const title = object.slice(0, object.findIndex((token) => isWord(token, 'of')) >>> 0);
    if (kindOf(nameOf(title)) === 'role' && (isWord(rest[0], INDEFINITE) || (person && !isWord(subject[0], 'my')))) {
      const at = phraseAfter(complement, 'at');
      const role = (text: string): Meaning => ({ act: 'state', attribute: 'role', value: text, holds: 'unsure' });
      return at
        ? [role(nameOf(object)), state('employer', nameOf(at.tokens.slice(0, nameSpan(at.tokens)?.[1])))]
        : [role(value)];
    }
    const kind = kindOf(value) ?? '';
    if (QUALITIES.has(kind)) return [state(kind)];
    if (kind === 'language' && isFilled(subject)) return undefined;
  }
  if (isSelf(subject))
    return isWord(subject[0], 'i') && rest.every((token) => token.name) && !kindOf(value)
      ? [{ ...state('name'), holds: 'unsure' } as Meaning]
      : undefined;

  const [first] = bare(rest);
  const linking =
    phrases.length > 0 &&
    object.length === 1 &&
    !isSpecific(object) &&
    !kindOf(nameOf(object)) &&
    first?.tag !== 'NOUN';
  if (linking || (clause.voice === 'passive' && phrases.length > 0) || object.length === 0) return undefined;
  const owned = subject.some((token) => token.tag === 'POSS' || isWord(token, OWN) || isWord(token, 'of'));
  const described = isWord(subject[0], 'the') && topicOf(subject).entity !== null;
  const noun = isNoun(object.at(-1)) && (itemsOf(object)[0]?.length ?? 0) <= 4 && !isWord(rest[0], INDEFINITE);
  const short = rest.filter((token) => !token.name && token.tag !== 'PUNCT').length <= 6;
  const specific =
    (first && isSpecific([first])) ||
    (object.at(-1)?.name && short && !isWord(rest[0], INDEFINITE)) ||
    shapesOf(nameOf(object)).length > 0 ||
    kindOf(value);
  if (specific || (short && isAttribute(subject)) || (noun && short && (owned || described)))
    return valued(subject, rest);
  return noun && short && !bare(subject).every(isCapitalised)
    ? valued(subject, rest)?.map((meaning) => ({ ...meaning, holds: 'unsure' }))
    : undefined;
}
