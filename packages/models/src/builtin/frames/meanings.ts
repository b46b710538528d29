import type { SlotIndex } from '@vayl/memory';
import type { Meaning } from '../assertion.ts';
import { type Clause, has } from '../grammar/clause.ts';
import { itemsOf, nameOf } from '../grammar/phrases.ts';
import { entityOf, isSelf } from '../grammar/topic.ts';
import { textOf } from '../text/token.ts';
import { SOLVED } from '../words/kinds.ts';
import { CHANGES, ENDINGS } from '../words/verbs.ts';
import { appointment } from './appointment.ts';
import { attribute } from './attribute.ts';
import { change, completedChange } from './change.ts';
import { ending } from './ending.ts';
import { fragment } from './fragment.ts';
import type { Frame } from './frame.ts';
import { holder, namedRelation } from './named-relation.ts';
import { preference } from './preference.ts';
import { classified, relation } from './relation.ts';
import { deedIn, listChange, task } from './task.ts';
import { medication, usage } from './usage.ts';

/** In order: the first frame that fits a clause reads it. */
const FIRM: Frame[] = [
  completedChange,
  task,
  preference,
  change,
  ending,
  medication,
  classified,
  appointment,
  namedRelation,
  usage,
  holder,
  attribute,
];
/** These guess more, so they read only what is asserted of the present or the past. */
const LOOSE: Frame[] = [relation, fragment];

/** What a clause means. One that no frame fits is a note. */
export function meaningsOf(clause: Clause, slots: SlotIndex, ahead: boolean): Meaning[] {
  const framed = frame(clause, slots, ahead)?.filter((meaning) => meaning.act !== 'state' || meaning.value !== '');
  const found: Meaning[] = framed?.length
    ? framed.flatMap((meaning) => forEachSubject(clause, meaning))
    : [{ act: 'note' }];
  // What is resolved has that status, and is no longer among the problems.
  if (
    found.some((meaning) => meaning.act === 'state' && SOLVED.has(meaning.value.toLowerCase())) &&
    !has(clause, 'negated', 'formerly')
  )
    found.push({ act: 'end', entity: null, phrase: nameOf(clause.subject), valueOnly: true, aside: true });
  const deed = found[0]?.act === 'done' ? undefined : deedIn(clause);
  return deed ? [...found, deed] : found;
}

function frame(clause: Clause, slots: SlotIndex, ahead: boolean): Meaning[] | undefined {
  const { subject, predicate, tense } = clause;
  if (has(clause, 'attempted', 'temporary')) return listChange(clause);
  // "We didn't switch", "we aren't leaving" and "I haven't tried it" end nothing.
  const turning = clause.voice === 'progressive' && (CHANGES.at(predicate) ?? ENDINGS.at(predicate)) !== undefined;
  const unchanged = has(clause, 'negated') && (tense !== 'present' || turning) && !has(clause, 'ceased', 'formerly');
  if (unchanged) return preference(clause, slots);
  // "The currency should be pounds" may be a correction or a wish.
  const required = has(clause, 'needed') && !isSelf(subject);
  if (required) return attribute(clause, slots)?.map((meaning) => ({ ...meaning, holds: 'unsure' }));

  for (const read of ahead || has(clause, 'possible', 'planned') ? FIRM : [...FIRM, ...LOOSE]) {
    const meanings = read(clause, slots);
    if (meanings) return meanings;
  }
  const [verb, ...rest] = predicate;
  return verb && has(clause, 'ceased') ? [{ act: 'end', phrase: `${verb.verb} ${textOf(rest)}` }] : undefined;
}

/** "Tom and Ana work at Acme" says it of each. */
function forEachSubject({ subject, predicate: [verb] }: Clause, meaning: Meaning): Meaning[] {
  const names = itemsOf(subject);
  const plural = verb && (verb.word === verb.verb || verb.word === 'are');
  if (meaning.act !== 'state' || meaning.entity !== undefined || !plural || names.length < 2) return [meaning];
  return names.map((name) => ({ ...meaning, entity: entityOf(name) }));
}
