import { MEDICATION, type Meaning } from '../assertion.ts';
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
import { attributeOf, entityOf, isAttribute, isNew, isNounPhrase, isSelf, topicOf } from '../grammar/topic.ts';
import { kindOf, shapesOf } from '../matching/sorts.ts';
import { words } from '../text/lexicon.ts';
import { isCapitalised, isWord, type Token, textOf } from '../text/token.ts';
import { INDEFINITE, OWN, THEIR } from '../words/function-words.ts';
import { ATTRIBUTES, DEVICES, JOBS } from '../words/kinds.ts';
import { LIST_LIKE } from '../words/verbs.ts';
import type { Frame } from './frame.ts';

const COMMENTS = words('which because unless who after');
const PLACES = words('in at on');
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
  if (declared?.verbatim) {
    const value = textOf(clause.tokens.slice(clause.tokens.indexOf(predicate[0] as Token) + 1)).replace(/^now /, '');
    return [{ act: 'state', ...topicOf(subject), value, holds: 'one' }];
  }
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
  const value = isWord(rest[0], PLACES) ? rest.slice(1) : rest;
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

/** "is at 9:30", "is on floor 9", "is in the proposal stage" */
function placed(subject: Token[], rest: Token[]): Meaning[] | undefined {
  if (!isWord(rest[0], PLACES) || rest.length < 2 || kindOf(textOf(rest))) return undefined;
  if (isAttribute(subject)) return valued(subject, rest.slice(1));
  const facets = new Map<string, Token[]>();
  let facet = '';
  for (const { preposition, tokens, all } of complementOf(rest).phrases) {
    if (PLACES.has(preposition) || facet === '') facet = facetOf(preposition, tokens);
    facets.set(facet, facets.has(facet) ? [...(facets.get(facet) ?? []), ...all] : tokens);
  }
  const [first = []] = facets.values();
  if (isSelf(subject) && (facets.has('time') || (facets.has('location') && !isSpecific(first)))) return undefined;
  // "I'm in Rome now" may be a move or a visit, and "I'm at Acme now" a new job or a call on a client.
  const visiting = isWord(subject[0], 'i') && !isWord(rest[0], 'on') && first.every((token) => token.name);
  if (visiting)
    return [
      {
        act: 'state',
        attribute: isWord(rest[0], 'at') ? 'employer' : 'location',
        value: nameOf(first),
        holds: 'unsure',
        change: false,
      },
    ];
  return [...facets].map(([attribute, tokens]) => ({
    act: 'state',
    attribute,
    value: nameOf(tokens),
    holds: attribute === 'location' && !isSpecific(tokens) ? 'unsure' : 'one',
  }));
}

function facetOf(preposition: string, tokens: Token[]): string {
  const text = nameOf(tokens);
  const shapes = shapesOf(text);
  if (
    shapes.includes('day') ||
    shapes.includes('time') ||
    (preposition === 'at' ? /^\d\d?$/.test(text) : shapes.includes('duration'))
  )
    return 'time';
  const noun = [bare(tokens)[0], tokens.at(-1)].find((token) => isWord(token, ATTRIBUTES) || isWord(token, 'team'));
  return noun?.word ?? kindOf(text) ?? shapes.find((shape) => shape !== 'number') ?? 'location';
}

function described(clause: Clause, rest: Token[]): Meaning[] | undefined {
  const { subject } = clause;
  const value = nameOf(rest);
  const complement = complementOf(rest);
  const { object, phrases } = complement;
  const state = (attribute: string, text = value): Meaning => ({ act: 'state', attribute, value: text, holds: 'one' });
  const person = isSelf(subject) || bare(subject).every(isCapitalised) || isWord(subject[0], 'my');
  if (!isAttribute(subject)) {
    if (/^\d{1,3} years? old$/.test(value) || (isSelf(subject) && /^\d\d$/.test(value))) return [state('age')];
    const title = object.slice(0, object.findIndex((token) => isWord(token, 'of')) >>> 0);
    if (kindOf(nameOf(title)) === 'role' && (isWord(rest[0], INDEFINITE) || (person && !isWord(subject[0], 'my')))) {
      const at = phraseAfter(complement, 'at');
      return at
        ? [state('role', nameOf(object)), state('employer', nameOf(at.tokens.slice(0, nameSpan(at.tokens)?.[1])))]
        : [state('role')];
    }
    const kind = kindOf(value) ?? '';
    if (QUALITIES.has(kind)) return [state(kind)];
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
    (object.at(-1)?.name && short) ||
    shapesOf(nameOf(object)).length > 0 ||
    kindOf(value);
  if (specific || (short && isAttribute(subject)) || (noun && short && (owned || described)))
    return valued(subject, rest);
  return noun && short && !bare(subject).every(isCapitalised)
    ? valued(subject, rest)?.map((meaning) => ({ ...meaning, holds: 'unsure' }))
    : undefined;
}

/** The subject names the slot, and the rest is its value. */
export function valued(subject: Token[], rest: Token[]): Meaning[] | undefined {
  const topic = topicOf(subject);
  if (!topic.attribute) return undefined;
  const head = topic.attribute.split(' ').at(-1) ?? '';
  const purpose = rest.findIndex((token, i) => i > 0 && isWord(token, 'for'));
  const scoped = purpose > 0 && shapesOf(nameOf(rest.slice(0, purpose))).length > 0 && rest[purpose + 1]?.tag !== 'NUM';
  const value = scoped ? rest.slice(0, purpose) : rest;
  const scope = scoped ? attributeOf(rest.slice(purpose + 1)) : undefined;
  const plural = /[^su]s$/.test(head) && shapesOf(nameOf(value)).length === 0;
  const listLike =
    LIST_LIKE.has(head.replace(/ies$/, 'y').replace(/s$/, '')) &&
    !ATTRIBUTES.has(head) &&
    !/favorite|best|main|primary/.test(topic.attribute);
  const items = plural ? itemsOf(value) : [value];
  const holds = items.length > 1 ? 'many' : listLike && shapesOf(nameOf(value)).length === 0 ? 'unsure' : 'one';
  return items.map((item) => ({ act: 'state', ...topic, value: nameOf(item), holds, scope }));
}

/** "deadline friday", "budget now $50k": a topic and a value with no verb between. */
export const fragment: Frame = ({ subject, predicate, marks }, slots) => {
  if (predicate.length > 0) return undefined;
  const text = nameOf(subject);
  if (
    kindOf(textOf(subject.slice(0, 1))) === MEDICATION &&
    shapesOf(text).includes('dose') &&
    !subject.some((token) => isWord(token, 'to'))
  ) {
    return [{ act: 'state', entity: null, attribute: MEDICATION, value: text, holds: 'many' }];
  }
  const value = subject.slice(Number(isWord(subject[0], PLACES)));
  const answering = marks.has('change') || marks.has('correction');
  const bareValue =
    kindOf(nameOf(value)) || value.every((token) => token.name) || shapesOf(textOf(value.slice(0, 1))).length > 0;
  if (answering && bareValue && value.length <= 4) {
    return [{ act: 'state', entity: null, attribute: null, value: nameOf(value), holds: 'one', change: true }];
  }
  const at = subject.findIndex((token, i) => {
    const topic = subject.slice(0, i);
    if (i === 0 || i > 4 || topic.some((word) => ['ADP', 'NUM', 'PUNCT', 'PRON'].includes(word.tag))) return false;
    const next = subject.slice(token.tag === 'ADP' ? i + 1 : i);
    const dated = shapesOf(textOf(next.slice(0, 2))).includes('day') && next[1]?.tag === 'NUM';
    const measured = dated || shapesOf(textOf(next.slice(0, 1))).length > 0;
    return measured || slots.find(attributeOf(topic)) || (isAttribute(topic) && isSpecific(next.slice(0, 1)));
  });
  if (at < 0 || subject.length - at > 6 || !isNounPhrase(subject.slice(0, at))) return undefined;
  const topic = subject.slice(0, at).filter((token) => !['up', 'down', 'back'].includes(token.word));
  const rest = subject.slice(at);
  if (isWord(rest[0], 'to')) return valued(topic, rest.slice(1))?.map((meaning) => ({ ...meaning, change: true }));
  return placed(topic, rest)?.map((meaning) => ({ entity: entityOf(topic), ...meaning })) ?? valued(topic, rest);
};
