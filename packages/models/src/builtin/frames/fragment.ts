import { MEDICATION } from '../assertion.ts';
import { isSpecific, nameOf } from '../grammar/phrases.ts';
import { attributeOf, entityOf, isAttribute, isNounPhrase } from '../grammar/topic.ts';
import { words } from '../text/lexicon.ts';
import { kindOf, shapesOf } from '../text/sorts.ts';
import { isWord, textOf } from '../text/token.ts';
import type { Frame } from './frame.ts';
import { LOCATIVES, placed, valued } from './value.ts';

const ARROWS = words('-> => →');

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
  const [old, arrow, next] = subject;
  if (
    old &&
    next &&
    subject.length === 3 &&
    ARROWS.has(arrow?.text ?? '') &&
    !isAttribute([old]) &&
    [old, next].every((token) => isSpecific([token]) && token.tag !== 'NUM')
  )
    return [
      { act: 'state', entity: null, attribute: null, holds: 'unsure', value: next.text, old: old.text, change: true },
    ];
  const value = subject.slice(Number(isWord(subject[0], LOCATIVES)));
  const answering = marks.has('change') || marks.has('correction');
  const bareValue =
    kindOf(nameOf(value)) ||
    value.every((token) => token.name || (!token.known && value.length === 1)) ||
    shapesOf(textOf(value.slice(0, 1))).length > 0;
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
  // In "van 3 on the ferry" the number names the van.
  if (
    /^\d+$/.test(rest[0]?.word ?? '') &&
    (isWord(rest[1], 'on') || isWord(rest[1], 'off')) &&
    !isAttribute(topic) &&
    shapesOf(textOf(rest.slice(2))).length === 0
  )
    return undefined;
  if (isWord(rest[0], 'to')) return valued(topic, rest.slice(1))?.map((meaning) => ({ ...meaning, change: true }));
  return placed(topic, rest)?.map((meaning) => ({ entity: entityOf(topic), ...meaning })) ?? valued(topic, rest);
};
