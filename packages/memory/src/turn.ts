import { type Change, changeOf, type SkipReason } from './change.ts';
import type { Claim, Origin } from './claim.ts';
import type { Draft } from './draft.ts';
import type { Fact, FlagReason } from './fact.ts';
import type { Rules } from './rules.ts';

export interface Message {
  id: number;
  origin: Origin;
  claims: Claim[];
}

/** One message while it is being decided. */
export interface Turn {
  draft: Draft;
  message: Message;
  rules: Rules;
  nextId(): number;
}

/** It gets an id only once it is certain to be stored. */
export type NewFact = Omit<Fact, 'id'>;

export function newFact({ draft, message }: Turn, claim: Claim, list: boolean): NewFact {
  const { subject, value, scope, kind, entity, statement, confidence, metadata } = claim;
  const { validFrom, dated, expiresAt, observedAt } = claim;
  const { principal, source } = message.origin;
  return {
    subject,
    value,
    scope,
    kind,
    entity,
    statement,
    list,
    removal: false,
    status: 'ACTIVE',
    flag: null,
    confidence,
    source,
    principal,
    metadata,
    messageId: message.id,
    validFrom,
    dated,
    validTo: null,
    expiresAt,
    observedAt,
    learnedAt: draft.now,
    retiredAt: null,
    replaces: [],
    mayReplace: [],
    earlier: [],
  };
}

/** Makes a change wait, unless one that says and does the same is waiting already. */
export function flag(turn: Turn, fact: NewFact, reason: FlagReason, saysSame: (other: Fact) => boolean): Change {
  const effect = ({ removal, replaces, expiresAt }: NewFact): string =>
    `${removal} ${replaces.toSorted()} ${expiresAt}`;
  const waiting = turn.draft.waiting().find((other) => saysSame(other) && effect(other) === effect(fact));
  if (waiting) return changeOf('DEDUP', waiting);
  return changeOf('FLAG', turn.draft.put({ ...fact, id: turn.nextId(), status: 'FLAGGED_CONFLICT', flag: reason }));
}

export function skip(
  { subject, value, scope, op }: Claim,
  reason: SkipReason | 'propose_only',
  facts: Fact[] = [],
): Change {
  const related = facts.map(({ id }) => id);
  return { action: 'SKIP', id: null, subject, value, scope, removal: op === 'remove', retired: [], related, reason };
}
