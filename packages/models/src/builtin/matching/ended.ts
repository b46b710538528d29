import type { Fact } from '@vayl/memory';
import { type Assertion, type End, MEDICATION, TODO, USES } from '../assertion.ts';
import { headOf, kindOf, shapesOf } from '../text/sorts.ts';
import { WRAPPERS } from '../words/kinds.ts';
import { attitudeOf, feelingsAbout } from './feelings.ts';
import { best, factKeys, type Keys, keysOf, same, shared, slotKeys, valueKeys, within } from './keys.ts';
import { isDenial, isStanding } from './notes.ts';
import { inScope, isLifelong, ownership } from './owner.ts';
import { isGeneric } from './rivals.ts';
import { taskScore } from './tasks.ts';

const WRAPPING = keysOf([...WRAPPERS].join(' '));

/** The current facts that a clause says no longer hold. */
export function endedFacts(end: Assertion<End>, facts: Fact[]): Fact[] {
  const open = facts.filter((fact) => fact.kind !== 'event' && inScope(end, fact));
  if (end.attribute && attitudeOf({ subject: end.attribute }))
    return feelingsAbout(end, end.attribute, end.phrase, open);
  const whole = keysOf(end.phrase);
  const phrase = whole.difference(WRAPPING).size > 0 ? whole.difference(WRAPPING) : whole;
  const qualifier = keysOf(end.qualifier).difference(WRAPPING);
  const owners = keysOf(/^(.+)['’]s /.exec(end.phrase)?.[1] ?? (end.entity ? '' : end.owner));

  return best(open, (fact) => {
    const about = factKeys(fact);
    // "I sold the car" ends what is known of the car, though the car is not me.
    const itself = !end.entity && !end.valueOnly && same(phrase, keysOf(fact.entity));
    const theirs = within(keysOf(fact.entity), owners);
    const owner = ownership(end, fact) || Number(itself || theirs);
    // Whose it was, when the words say, outweighs who ended it.
    if (owners.size > 0 && fact.entity !== null && !theirs && !within(owners, about)) return 0;
    if (isPartOf(whole, fact)) return 0;
    if (owner === 0 || isDenial(fact) || fact.subject.endsWith('likes')) return 0;
    if (end.valueOnly && end.news === 'always' && isLifelong(fact)) return 0;
    // To stop a drug is not to stop being allergic to it.
    if (/allerg/.test(fact.subject) && !/allerg/i.test(`${end.attribute} ${end.statement}`)) return 0;
    if (fact.subject.endsWith(TODO)) return taskScore(whole, fact) >= 0.9 ? 0.5 : 0;
    if (!names(end, phrase, fact) || !sameRelation(end, fact)) return 0;
    // "Dropped Redis for sessions" leaves Redis for caching alone.
    const elsewhere = qualifier.size > 0 && shared(qualifier, about) === 0;
    const anywhere = kindOf(end.phrase) === MEDICATION || isGeneric(fact) || (fact.list && !end.valueOnly);
    if (elsewhere && !anywhere) return 0;
    // A note that only mentions the thing in passing stays.
    if (fact.kind === 'note') return (phrase.size + qualifier.size) * 3 >= about.size && isStanding(fact) ? 2 : 0;
    return owner + 3 * shared(qualifier, about);
  });
}

/** To end one of the things that a value lists is not to end the others. */
function isPartOf(phrase: Keys, { value }: Fact): boolean {
  const items = value.split(/, | and /).map((item) => shared(keysOf(item), phrase));
  return items.length > 1 && items.includes(0) && items.some((count) => count > 0);
}

/** Whether the phrase names a fact: by its value, by its subject, or by the thing that it is about. */
function names(end: End, phrase: Keys, fact: Fact): boolean {
  const value = valueKeys(fact);
  const whole = keysOf(end.phrase);
  if (within(phrase, factKeys(fact)) && shared(phrase, value) > 0) return true;
  if (fact.kind !== 'state') return false;
  if (end.attribute !== undefined || kindOf(fact.value) === MEDICATION) {
    if (within(kindOf(fact.value) === MEDICATION ? keysOf(headOf(fact.value)) : value, whole)) return true;
  }
  if (end.valueOnly) return false;
  const subject = keysOf(fact.subject);
  // A cancelled trip takes its facts with it, but a customer who cancels still has an address.
  const lapses = !/\p{Lu}/u.test(fact.entity ?? '') || shapesOf(fact.value).includes('day');
  const wholly = lapses && same(phrase, keysOf(fact.entity));
  const dosed = kindOf(end.phrase) === MEDICATION && within(phrase, subject);
  return (
    dosed ||
    within(slotKeys(fact.subject), whole) ||
    same(subject, phrase) ||
    wholly ||
    (within(phrase, subject) &&
      (kindOf(fact.value) === 'status' || (phrase.size > 1 && !same(phrase, keysOf(fact.entity)))))
  );
}

/** "I don't work at Acme" does not end "my client is Acme". */
function sameRelation({ attribute, phrase }: End, fact: Fact): boolean {
  const relation = keysOf(attribute === USES || attribute === kindOf(phrase) ? '' : attribute);
  return relation.size === 0 || shared(relation, factKeys(fact)) > 0 || (isGeneric(fact) && fact.kind === 'state');
}
