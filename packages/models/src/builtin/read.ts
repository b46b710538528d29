import { type Fact, type Proposal, type SlotIndex, subjectKey } from '@vayl/memory';
import type { Lookup, Reading } from '../reader.ts';
import { type Assertion, TODO } from './assertion.ts';
import { forget, removalOf } from './forget.ts';
import { completedTasks, endedFacts } from './matching/ended.ts';
import { asNote } from './matching/notes.ts';
import { kindOf } from './matching/sorts.ts';
import { ownSlot, placeState } from './matching/state.ts';
import { assertionsOf } from './message.ts';

/** A lookup gives a few dozen facts, so one serves only so many assertions. */
const PER_LOOKUP = 12;

/** Parses a message, looks up the current facts that it may concern, and proposes what to change. */
export async function read(reading: Reading): Promise<Proposal[]> {
  const { text, observedAt, speaker, slots } = reading;
  const assertions = assertionsOf(text, { now: observedAt, speaker, slots });
  if (reading.intent === 'forget') return forget(assertions, reading);

  const proposals: Proposal[] = [];
  for (let at = 0; at < assertions.length; at += PER_LOOKUP) {
    const batch = assertions.slice(at, at + PER_LOOKUP);
    const lookup = lookupFor(batch, slots);
    const facts = lookup ? await reading.find(lookup) : [];
    proposals.push(...tidy(batch.flatMap((assertion) => propose(assertion, facts, slots))));
  }
  return proposals;
}

function lookupFor(assertions: Assertion[], slots: SlotIndex): Lookup | undefined {
  const subjects = new Set<string>();
  const entities = new Set<string>();
  const keywords: string[] = [];
  for (const assertion of assertions) {
    if (assertion.stance === 'hypothetical' || assertion.stance === 'sarcasm') continue;
    if (assertion.act === 'state') {
      const { subject, entity } = ownSlot(assertion, slots);
      subjects.add(subjectKey(subject, entity));
      if (entity) entities.add(entity);
      if (entity && !assertion.change && assertion.holds !== 'many') continue;
      keywords.push(
        `${entity ?? ''} ${subject} ${assertion.value} ${assertion.old ?? ''} ${kindOf(assertion.value) ?? ''}`,
      );
    } else if (assertion.act !== 'note' || assertion.change) {
      if (assertion.act === 'done') subjects.add(subjectKey(TODO, assertion.entity));
      keywords.push(`${assertion.said} ${'phrase' in assertion ? assertion.phrase : ''}`);
    }
  }
  if (subjects.size + keywords.length === 0) return undefined;
  return {
    subjects: [...subjects],
    entities: [...entities],
    ...(keywords.length > 0 && { keywords: keywords.join(' ') }),
  };
}

function propose(assertion: Assertion, facts: Fact[], slots: SlotIndex): Proposal[] {
  const { confidence, stance, from, until, statement } = assertion;
  const how = { ...(confidence && { confidence }), ...(stance && { stance }) };
  if (stance === 'hypothetical' || stance === 'sarcasm') return [{ ...asNote(assertion, []), stance }];
  if (assertion.act === 'state') {
    return [
      { ...placeState(assertion, facts, slots), ...how, statement, ...(from && { from }), ...(until && { until }) },
    ];
  }
  const ended =
    assertion.act === 'end'
      ? endedFacts(assertion, facts)
      : assertion.act === 'done'
        ? completedTasks(assertion, facts)
        : [];
  if (ended.length > 0) return ended.map((fact) => ({ ...removalOf(fact), ...how, ...(from && { from }) }));
  if (assertion.act === 'end' && assertion.past) return propose(assertion.past, facts, slots);
  return [{ ...asNote(assertion, facts), ...(confidence && { confidence }) }];
}

/** A fact is retired once: by what replaces it if anything does. Clauses of one sentence share one note. */
function tidy(proposals: Proposal[]): Proposal[] {
  const replaced = new Set(proposals.flatMap(({ op, targets = [] }) => (op === 'remove' ? [] : targets)));
  const seen = new Set<string>();
  return proposals.filter(({ op, subject, value, targets = [], entity, scope }) => {
    const key = JSON.stringify([op, subject, value, entity, scope]);
    if (seen.has(key) || (op === 'remove' && targets.some((id) => replaced.has(id)))) return false;
    return seen.add(key);
  });
}
