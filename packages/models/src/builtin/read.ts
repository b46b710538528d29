import { type Fact, type Proposal, type SlotIndex, subjectKey, valueKey } from '@vayl/memory';
import type { Lookup, Reading, RelatedFact } from '../reader.ts';
import { type Assertion, TODO } from './assertion.ts';
import { forget } from './forget.ts';

import { isAboutSame, isReplaceable, isSibling } from './matching/doubts.ts';
import { keysOf } from './matching/keys.ts';
import { isChange } from './matching/notes.ts';
import { alternativesTo, fit, kindOf } from './matching/sorts.ts';
import { ownSlot } from './matching/state.ts';
import { assertionsOf } from './message.ts';
import { propose, withoutRepeats } from './propose.ts';

/** A lookup gives a few dozen facts, so one serves only so many assertions. */
const PER_LOOKUP = 12;
/** The cosine similarity from which a change that names no fact may be about one. */
const NEAR = 0.42;

/** Parses a message, looks up the current facts that it may concern, and proposes what to change. */
export async function read(reading: Reading): Promise<Proposal[]> {
  const { text, observedAt, speaker, slots } = reading;
  const assertions = supersedeEarlier(assertionsOf(text, { now: observedAt, speaker, slots }), slots);
  if (reading.intent === 'forget') return forget(assertions, reading);

  const read: { assertion: Assertion; proposals: Proposal[] }[] = [];
  let embedded = false;
  for (let at = 0; at < assertions.length; at += PER_LOOKUP) {
    const batch = assertions.slice(at, at + PER_LOOKUP);
    const lookup = lookupFor(batch, slots);
    const facts = lookup ? await reading.find(lookup) : [];
    for (const assertion of batch) {
      let proposals = propose(assertion, facts, slots, observedAt);
      if (!embedded && isAdrift(assertion, proposals, facts)) {
        embedded = true;
        proposals = byMeaning(assertion, facts, await reading.find({ meaning: assertion.statement }), reading);
      }
      read.push({ assertion, proposals });
    }
  }
  return withoutRepeats(read);
}

/** In "We used npm at first. We moved to pnpm" the first value is history by the end of the message. */
function supersedeEarlier(assertions: Assertion[], slots: SlotIndex): Assertion[] {
  const keyOf = (state: Parameters<typeof ownSlot>[0]): string =>
    `${JSON.stringify(ownSlot(state, slots))} ${state.scope}`;
  assertions.forEach((later, i) => {
    if (later.act !== 'state' || !later.change || later.stance || later.also) return;
    const earlier = assertions.slice(Math.max(0, i - PER_LOOKUP), i).findLast((other) => {
      if (other.act !== 'state' || other.stance || valueKey(other.value) === valueKey(later.value)) return false;
      if (later.old) return valueKey(other.value) === valueKey(later.old);
      return later.holds === 'one' && keyOf(other) === keyOf(later);
    });
    if (earlier?.act !== 'state') return;
    earlier.stance = 'past';
    if (later.attribute === null)
      Object.assign(later, { attribute: earlier.attribute, entity: earlier.entity, scope: earlier.scope });
  });
  return assertions;
}

function lookupFor(assertions: Assertion[], slots: SlotIndex): Lookup | undefined {
  const subjects = new Set<string>();
  const entities = new Set<string>();
  const values: string[] = [];
  const keywords: string[] = [];
  for (const assertion of assertions) {
    if (assertion.stance === 'hypothetical' || assertion.stance === 'sarcasm') continue;
    if (assertion.act === 'state') {
      const { subject, entity } = ownSlot(assertion, slots);
      subjects.add(subjectKey(subject, entity));
      if (entity) entities.add(entity);
      if (assertion.change && assertion.attribute === null) values.push(...alternativesTo(assertion.value));
      if (entity && !assertion.change && assertion.holds !== 'many') continue;
      keywords.push(
        `${entity ?? ''} ${subject} ${assertion.value} ${assertion.old ?? ''} ${kindOf(assertion.value) ?? ''}`,
      );
    } else if (assertion.act === 'done') {
      subjects.add(subjectKey(TODO, assertion.entity));
      if (!assertion.aside) keywords.push(assertion.phrase);
    } else if (assertion.act === 'end' || assertion.change) {
      keywords.push(`${assertion.statement} ${assertion.act === 'end' ? assertion.phrase : assertion.topic}`);
    }
  }
  if (subjects.size + keywords.length === 0) return undefined;
  return { subjects: [...subjects], entities: [...entities], values, keywords: keywords.join(' ') || undefined };
}

/** Whether a message tells of a change, and the keywords found nothing that it could change. */
function isAdrift(assertion: Assertion, [proposal]: Proposal[], facts: Fact[]): boolean {
  if (
    !isChange(assertion) ||
    proposal?.stance ||
    assertion.also ||
    !proposal ||
    (assertion.act === 'state' && assertion.opposite)
  )
    return false;
  const known = facts.some((fact) => valueKey(fact.value) === valueKey(proposal.value));
  return !known && !proposal.targets?.length && !proposal.mayReplace?.length;
}

/** Tries again with the nearest facts. If the words still name none, the very nearest is only marked as doubtful. */
function byMeaning(
  assertion: Assertion,
  facts: Fact[],
  near: RelatedFact[],
  { slots, observedAt }: Reading,
): Proposal[] {
  const all = [...facts, ...near.filter(({ id }) => !facts.some((fact) => fact.id === id))];
  const proposals = propose(assertion, all, slots, observedAt);
  if (!isAdrift(assertion, proposals, all)) return proposals;
  const said = keysOf(assertion.statement);
  const named = assertion.act === 'state' && assertion.attribute !== null && assertion.holds === 'one';
  const subject = keysOf(named ? `${assertion.entity ?? ''} ${assertion.attribute}` : '');
  const nearest = near.find((fact) => {
    const fits = assertion.act !== 'state' || fact.kind === 'note' || fit(fact.value, assertion.value) > 0;
    return (
      (fact.similarity ?? 0) >= NEAR &&
      fits &&
      isAboutSame(assertion, said, fact) &&
      isReplaceable(fact) &&
      !isSibling(subject, fact)
    );
  });
  return nearest ? proposals.map((proposal) => ({ ...proposal, mayReplace: [nearest.id] })) : proposals;
}
