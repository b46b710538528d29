import type { Claim } from './claim.ts';
import type { Fact } from './fact.ts';
import { inSlot, ofSubject } from './sameness.ts';
import type { SlotIndex } from './slots.ts';

/** What a claim meets. Proposals that never applied are no part of it. */
export interface SlotState {
  /** The subject's facts, in every scope and of every kind. */
  subject: Fact[];
  /** The slot's facts of the claim's kind, current and retired, in the order in which they were last stated. */
  facts: Fact[];
  /** The current ones. */
  values: Fact[];
  list: boolean;
}

export function slotState(claim: Claim, known: Fact[]): SlotState {
  const subject = known.filter((fact) => fact.flag === null && ofSubject(fact, claim));
  const facts = subject
    .filter((fact) => inSlot(fact, claim) && fact.kind === claim.kind)
    .sort((a, b) => a.observedAt - b.observedAt || a.id - b.id);
  const values = facts.filter((fact) => fact.status === 'ACTIVE');
  // A declaration settles whether a slot is a list. Otherwise its values do, or the last one that it had.
  const wasList = (values.length > 0 ? values : facts.slice(-1)).some((fact) => fact.list);
  const list = claim.kind !== 'state' || (claim.declared?.multi ?? (claim.op === 'add' || wasList));
  return { subject, facts, values, list };
}

/** `bob_allergy` with no entity is still the declared slot `allergy`, if its facts are about Bob. */
export function withDeclaration(claim: Claim, known: Fact[], slots: SlotIndex): Claim {
  if (claim.declared) return claim;
  for (const { subject, entity, flag } of known) {
    const declared = flag === null && subject === claim.subject && slots.find(subject, entity);
    if (declared) return { ...claim, declared, entity };
  }
  return claim;
}
