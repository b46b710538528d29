import { type Fact, hasExpired, type Instant, sameSlot } from './fact.ts';
import { valueKey } from './names.ts';
import type { Proposal } from './proposal.ts';
import { CHANGE_CONFIDENCE } from './rules.ts';

/** The proposal that takes one fact out of the current set. */
export function removalOf(fact: Fact): Proposal {
  return { ...slotOf(fact), value: fact.value, op: 'remove', targets: [fact.id] };
}

/** The proposal that gives a fact's slot a value in place of the facts with these ids. */
export function correctionOf(fact: Fact, value: string, targets: number[]): Proposal {
  return { ...slotOf(fact), value, op: fact.list ? 'add' : 'set', targets, inherits: fact };
}

function slotOf({ subject, scope, kind, entity }: Fact): Omit<Proposal, 'value'> {
  return { subject, scope, kind, entity: entity ?? undefined };
}

export interface Undo {
  /** They pass the same gates as any other change. */
  proposals: Proposal[];
  /** Facts that never applied or are only history, to be filed as never having held. */
  discards: Fact[];
}

/**
 * What puts back all that a message did and that still stands. `facts` holds the facts that the message made or
 * refined, those that they retired, and the latest facts of their slots.
 */
export function undoOf(messageId: number, facts: Fact[], now: Instant): Undo {
  const undo: Undo = { proposals: [], discards: [] };
  const restore = (old: Fact, targets: number[]): void => {
    undo.proposals.push({
      ...correctionOf(old, old.value, targets),
      statement: old.statement ?? undefined,
      confidence: Math.max(old.confidence, CHANGE_CONFIDENCE),
    });
  };
  const retiredBy = (fact: Fact): Fact[] =>
    facts
      .filter((old) => fact.replaces.includes(old.id))
      .flatMap((old) => (old.messageId === messageId ? retiredBy(old) : old));
  const restorable = (fact: Fact): Fact[] => {
    const since = facts.filter(
      (other) => other.messageId > messageId && other.flag === null && other.observedAt >= fact.learnedAt,
    );
    const overtaken = (old: Fact): boolean =>
      since.some((other) => sameSlot(other, old) && (!other.list || valueKey(other.value) === valueKey(old.value)));
    return retiredBy(fact).filter((old) => !hasExpired(old, now) && !overtaken(old));
  };

  for (const fact of facts.toSorted((a, b) => b.id - a.id)) {
    const wording = fact.earlier.at(-1);
    if (fact.messageId !== messageId) {
      if (fact.status === 'ACTIVE' && wording?.messageId === messageId) restore({ ...fact, ...wording }, [fact.id]);
    } else if (fact.status === 'ACTIVE') {
      const olds = restorable(fact);
      if (olds.length === 0) undo.proposals.push(removalOf(fact));
      for (const old of olds) restore(old, [fact.id]);
    } else if (fact.flag !== null) {
      if (fact.status === 'FLAGGED_CONFLICT') undo.discards.push(fact);
    } else if (fact.removal) {
      for (const old of restorable(fact)) restore(old, []);
    } else if (fact.status === 'HISTORICAL' && fact.validTo !== fact.validFrom) {
      undo.discards.push(fact);
    }
  }
  return undo;
}
