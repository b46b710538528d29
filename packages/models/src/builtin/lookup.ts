import { type SlotIndex, subjectKey } from '@vayl/memory';
import type { Lookup } from '../reader.ts';
import { type Assertion, TODO } from './assertion.ts';
import { ownSlot } from './matching/state.ts';
import { alternativesTo, isPersonal, kindOf, shapesOf } from './text/sorts.ts';

/** The one lookup that finds what some assertions may concern. Plain notes need none. */
export function lookupFor(assertions: Assertion[], slots: SlotIndex): Lookup | undefined {
  const needs = assertions.flatMap((assertion) => needOf(assertion, slots) ?? []);
  const all = (way: 'subjects' | 'entities' | 'values'): string[] => [
    ...new Set(needs.flatMap((need) => need[way] ?? [])),
  ];
  const keywords = needs.flatMap((need) => need.keywords ?? []).join(' ') || undefined;
  return needs.length === 0
    ? undefined
    : { subjects: all('subjects'), entities: all('entities'), values: all('values'), keywords };
}

function needOf(assertion: Assertion, slots: SlotIndex): Lookup | undefined {
  if (assertion.stance === 'hypothetical' || assertion.stance === 'sarcasm') return undefined;
  if (assertion.act === 'note')
    return assertion.change ? { keywords: `${assertion.statement} ${assertion.topic}` } : undefined;
  if (assertion.act === 'end') return { keywords: `${assertion.statement} ${assertion.phrase}` };
  if (assertion.act === 'done')
    return { subjects: [subjectKey(TODO, assertion.entity)], keywords: assertion.aside ? undefined : assertion.phrase };

  const { value, old, change, attribute, holds } = assertion;
  const { subject, entity } = ownSlot(assertion, slots);
  // A plain statement about a named thing needs only that thing's facts, which is cheaper than a search.
  const searched = !entity || change || holds === 'many';
  return {
    subjects: [subjectKey(subject, entity)],
    entities: entity ? [entity] : [],
    values: change && attribute === null ? alternativesTo(value) : [],
    keywords: searched
      ? [entity, subject, value, old, kindOf(value), ...shapesOf(value).filter(isPersonal)].filter(Boolean).join(' ')
      : undefined,
  };
}
