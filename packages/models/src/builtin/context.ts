import { type SlotIndex, valueKey } from '@vayl/memory';
import type { Assertion, State } from './assertion.ts';
import { ownSlot } from './matching/state.ts';
import { fit } from './text/sorts.ts';

/** How many assertions away one may still be speaking of another. */
const REACH = 12;

/** Lets the assertions of one message complete each other, before any is compared with a current fact. */
export function inContext(said: Assertion[], slots: SlotIndex): Assertion[] {
  const assertions = said.map((assertion, i) =>
    withOld(asSuccessor(assertion, said.slice(Math.max(0, i - 2), i)), said.slice(Math.max(0, i - 2), i + 3)),
  );
  assertions.forEach((later, i) => {
    if (later.act !== 'state' || !later.change || later.stance || later.also) return;
    const earlier = assertions.slice(Math.max(0, i - REACH), i).findLast((other) => gaveWayTo(other, later, slots));
    if (earlier?.act !== 'state') return;
    earlier.stance = 'past';
    if (later.attribute === null)
      Object.assign(later, { attribute: earlier.attribute, entity: earlier.entity, scope: earlier.scope });
  });
  return assertions;
}

/** In "sold the Fiat and bought a Kia" the Kia takes the Fiat's place. */
function asSuccessor(assertion: Assertion, earlier: Assertion[]): Assertion {
  const before = earlier.findLast((other) => 'phrase' in other && !other.aside);
  if (assertion.act !== 'note' || !assertion.acquired || !before || !('phrase' in before) || before.stance)
    return assertion;
  const { acquired: value, sentence, entity } = assertion;
  if (sentence !== before.sentence || entity !== before.entity || fit(before.phrase, value) === 0) return assertion;
  return { ...assertion, act: 'state', attribute: null, holds: 'unsure', value, old: before.phrase, change: true };
}

/** In "We dropped Redux. We use Zustand now" one clause names the old value of the other. */
function withOld(assertion: Assertion, near: Assertion[]): Assertion {
  if (assertion.act !== 'state' || assertion.old || assertion.also) return assertion;
  const end = near.find((other) => {
    if (other.act !== 'end' || other.stance) return false;
    if (assertion.attribute === null) return other.entity === assertion.entity;
    return (
      assertion.renewed && !assertion.opposite && other.entity === null && fit(other.phrase, assertion.value) === 2
    );
  });
  return end?.act === 'end' ? { ...assertion, old: end.phrase, change: true } : assertion;
}

/** In "We use npm. Actually we moved to pnpm" the first value is history by the end of the message. */
function gaveWayTo(earlier: Assertion, later: Assertion<State>, slots: SlotIndex): boolean {
  if (earlier.act !== 'state' || earlier.stance || valueKey(earlier.value) === valueKey(later.value)) return false;
  if (later.old) return valueKey(earlier.value) === valueKey(later.old);
  const [a, b] = [ownSlot(earlier, slots), ownSlot(later, slots)];
  return later.holds === 'one' && a.subject === b.subject && a.entity === b.entity && earlier.scope === later.scope;
}
