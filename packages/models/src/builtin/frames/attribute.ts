import type { Meaning } from '../assertion.ts';
import type { Clause } from '../grammar/clause.ts';
import { bare, beforeComment, complementOf, itemsOf, nameOf } from '../grammar/phrases.ts';
import { kindOf, shapesOf } from '../matching/sorts.ts';
import { words } from '../text/lexicon.ts';
import { isCapitalised, isWord, type Token, textOf } from '../text/token.ts';
import { INDEFINITE, OWN, THEIR } from '../words/function-words.ts';
import { ATTRIBUTES } from '../words/kinds.ts';
import { LIST_LIKE } from '../words/verbs.ts';
import { attributeOf, entityOf, type Frame, isNew, isNounPhrase, isSelf, topicOf } from './frame.ts';

const COMMENTS = words('which because unless');
const PLACES = words('in at on');

/** "The upload cap is 25 MB", "Ana is our designer", "standup is at 9:30" */
export const attribute: Frame = (clause, slots) => {
  const { subject, predicate, marks } = clause;
  const [verb] = predicate;
  const becoming = verb?.verb === 'become';
  if ((verb?.verb !== 'be' && !becoming) || !isNounPhrase(subject) || marks.has('needed') || marks.has('able'))
    return undefined;
  const rest = beforeComment(predicate.slice(1), COMMENTS).filter(
    (token, i) => i > 0 || !isWord(token, 'back') || predicate.length < 4,
  );
  if (rest.length === 0) return undefined;
  const declared = !isSelf(subject) && slots.find(topicOf(subject).attribute);
  const found = declared
    ? valued(subject, rest)
    : (inverted(subject, rest) ?? placed(clause, rest) ?? described(clause, rest));
  if (found && clause.tense === 'past' && !becoming && clause.voice !== 'passive' && !marks.has('formerly')) {
    // "The outage was on Monday" and "her last reading was 7.2" are still so.
    return found.every((meaning) => meaning.act === 'state' && shapesOf(meaning.value).length > 0)
      ? found.map((meaning) => ({ ...meaning, holds: 'unsure' }))
      : [{ act: 'note' }];
  }
  return becoming ? found?.map((meaning) => ({ ...meaning, change: true })) : found;
};

/** "Ana is the lead of billing" says who the lead of billing is. */
function inverted(subject: Token[], rest: Token[]): Meaning[] | undefined {
  const phrase = bare(subject);
  const owned = rest.some((token) => token.tag === 'POSS') && !rest.at(-1)?.name;
  const definite =
    isWord(rest[0], OWN) || isWord(rest[0], THEIR) || (isWord(rest[0], 'the') && !rest.at(-1)?.name) || owned;
  const titled = isWord(rest[0], 'the') && !rest[1]?.name && rest.some((token) => token.tag === 'ADP');
  const proper =
    phrase.length === subject.length &&
    phrase.every((token) => isCapitalised(token) || !token.known || phrase.length === 1);
  const onDuty = ['on call', 'on-call', 'oncall', 'on duty'].includes(textOf(rest.slice(0, 2)).toLowerCase());
  if (!proper || isSelf(subject) || isAttribute(subject) || !(definite || titled || onDuty) || !isNounPhrase(rest))
    return undefined;
  if (shapesOf(nameOf(rest)).length > 0 || rest.some((token) => isWord(token, 'one'))) return undefined;
  const topic = topicOf(rest);
  const holds = isListed(bare(rest).at(-1)) ? 'many' : 'one';
  return topic.attribute ? [{ act: 'state', ...topic, value: nameOf(subject), holds, change: isNew(rest) }] : undefined;
}

/** "is at 9:30", "is on floor 9", "is in Berlin" */
function placed({ subject }: Clause, rest: Token[]): Meaning[] | undefined {
  if (!isWord(rest[0], PLACES) || rest.length < 2 || kindOf(textOf(rest))) return undefined;
  if (isAttribute(subject)) return valued(subject, rest.slice(1));
  const facets = new Map<string, Token[]>();
  let facet = '';
  for (const { preposition, tokens, all } of complementOf(rest).phrases) {
    const shapes = shapesOf(nameOf(tokens));
    const clock =
      shapes.includes('time') || (preposition === 'at' && tokens.length === 1 && /^\d\d?$/.test(textOf(tokens)));
    if (shapes.includes('day') || clock) facet = 'time';
    else if (PLACES.has(preposition)) facet = kindOf(nameOf(tokens)) ?? (shapes.includes('url') ? 'url' : 'location');
    facets.set(facet, facets.has(facet) ? [...(facets.get(facet) ?? []), ...all] : tokens);
  }
  const [first] = facets.values();
  const situation = first?.every((token) => !token.name && token.known && token.tag !== 'NUM');
  if (isSelf(subject) && (facets.has('time') || (facets.has('location') && situation))) return undefined;
  return [...facets].map(([attribute, tokens]) => ({
    act: 'state',
    entity: entityOf(subject),
    attribute,
    value: nameOf(tokens),
    holds: situation && attribute === 'location' ? 'unsure' : 'one',
  }));
}

function described(clause: Clause, rest: Token[]): Meaning[] | undefined {
  const { subject } = clause;
  const value = nameOf(rest);
  const thing = isSelf(subject) || bare(subject).every(isCapitalised);
  const { object, phrases } = complementOf(rest);
  const kind = kindOf(value) ?? (kindOf(nameOf(object)) === 'role' ? 'role' : undefined);
  if (thing && !isAttribute(subject) && /^\d{1,3}(?: years? old|yo)?$/.test(value)) {
    return [{ act: 'state', attribute: 'age', value, holds: 'one' }];
  }
  if (kind === 'role' && (thing || isWord(rest[0], INDEFINITE))) {
    const at = phrases.find(({ preposition }) => preposition === 'at');
    const job: Meaning = { act: 'state', attribute: 'role', value: nameOf(at ? object : rest), holds: 'one' };
    return at ? [job, { act: 'state', attribute: 'employer', value: nameOf(at.tokens), holds: 'one' }] : [job];
  }
  const quality = ['status', 'diet', 'marital_status', 'priority', 'color'].includes(kind ?? '');
  if (kind && (thing || quality) && !isAttribute(subject))
    return [{ act: 'state', attribute: kind, value, holds: 'one' }];
  if (isWord(subject[0], 'i') && rest.length <= 2 && rest.every((token) => token.name)) {
    return [{ act: 'state', attribute: 'name', value, holds: 'unsure' }];
  }
  if (isSelf(subject)) return undefined;

  const [first] = bare(rest);
  const specific =
    first?.name || first?.tag === 'NUM' || first?.known === false || shapesOf(nameOf(object)).length > 0 || kind;
  const participle = first?.verb && first.word.endsWith('ed') && phrases.length > 0;
  if (
    participle ||
    clause.voice === 'passive' ||
    (first?.tag === 'ADJ' && phrases.length > 0 && object.length === 1 && !kind)
  )
    return undefined;
  const noun =
    !isWord(rest[0], INDEFINITE) && object.length <= 4 && ['NOUN', 'PROPN'].includes(object.at(-1)?.tag ?? '');
  const relational = subject.some((token) => token.tag === 'POSS' || token.name) && !thing && isWord(subject[0], 'the');
  return specific || ((isAttribute(subject) || relational) && object.length > 0 && rest.length <= 6) || (noun && !thing)
    ? valued(subject, rest)
    : undefined;
}

/** The subject names the slot, and the rest is its value. */
export function valued(subject: Token[], rest: Token[]): Meaning[] | undefined {
  const topic = topicOf(subject);
  if (!topic.attribute) return undefined;
  const head = topic.attribute.split(' ').at(-1) ?? '';
  const purpose = rest.findIndex((token, i) => i > 0 && isWord(token, 'for'));
  const scoped =
    purpose > 0 &&
    !rest[0]?.name &&
    shapesOf(nameOf(rest.slice(0, purpose))).length > 0 &&
    rest[purpose + 1]?.tag !== 'NUM';
  const value = scoped ? rest.slice(0, purpose) : rest;
  const several =
    LIST_LIKE.has(head.replace(/ies$/, 'y').replace(/s$/, '')) &&
    !topic.attribute.includes('favorite') &&
    !topic.attribute.includes('best');
  const items = several && head.endsWith('s') ? itemsOf(value) : [value];
  return items.map((item) => ({
    act: 'state',
    ...topic,
    value: nameOf(item),
    holds: !several || shapesOf(nameOf(item)).length > 0 ? 'one' : items.length > 1 ? 'many' : 'unsure',
    change: isNew(subject),
    ...(scoped && { scope: attributeOf(rest.slice(purpose + 1)) }),
  }));
}

/** "deadline friday", "budget now $50k": a topic and a value with no verb between. */
export const fragment: Frame = ({ subject, predicate }, slots) => {
  if (predicate.length > 0) return undefined;
  const drug = kindOf(textOf(subject.slice(0, 1))) === 'medication' && shapesOf(textOf(subject)).includes('dose');
  if (drug) return [{ act: 'state', entity: null, attribute: 'medication', value: nameOf(subject), holds: 'many' }];
  const at = subject.findIndex((token, i) => {
    const topic = subject.slice(0, i);
    if (i === 0 || i > 4 || topic.some((word) => word.tag === 'ADP' || word.tag === 'NUM')) return false;
    const measured =
      shapesOf(token.text).length > 0 ||
      (shapesOf(textOf(subject.slice(i, i + 2))).includes('day') && token.tag !== 'NOUN');
    return measured || isWord(token, 'to') || slots.find(attributeOf(topic)) || (isAttribute(topic) && token.name);
  });
  if (at < 0 || subject.length - at > 6) return undefined;
  const led = subject[at]?.tag === 'ADP';
  return valued(subject.slice(0, at), subject.slice(led ? at + 1 : at));
};

function isAttribute(subject: readonly Token[]): boolean {
  const words = topicOf(subject).attribute.split(' ');
  return ATTRIBUTES.has(words.at(-1) ?? '') || words.includes('favorite') || words.includes('preferred');
}

function isListed(token: Token | undefined): boolean {
  return isWord(token, LIST_LIKE);
}
