import { type Change, changeOf } from './change.ts';
import { DEFAULT_CONFIDENCE } from './claim.ts';
import type { Draft } from './draft.ts';
import { type Fact, type Review, sameSlot } from './fact.ts';

export type Reviewer = Pick<Review, 'principal' | 'note'>;

/**
 * The proposals that one decision covers. Gated changes from one message go together, since approving half of
 * "stop warfarin, start apixaban" gives a state that nobody proposed.
 */
export function decidedWith(proposal: Fact, waiting: Fact[]): Fact[] {
  if (proposal.flag !== 'gated') return [proposal];
  return waiting.filter((other) => other.flag === 'gated' && other.messageId === proposal.messageId);
}

/** Applies waiting proposals, in order. The draft must hold their slots and what they replace. */
export function approve(draft: Draft, proposals: Fact[], reviewer: Reviewer): Change[] {
  const review = { ...reviewer, approved: true, at: draft.now };
  return proposals.map((proposal) =>
    apply(draft, {
      ...proposal,
      review,
      flag: null,
      // The reviewer vouches for it, and a change that was not yet in effect is in effect now.
      confidence: Math.max(proposal.confidence, DEFAULT_CONFIDENCE),
      validFrom: Math.min(proposal.validFrom, draft.now),
    }),
  );
}

export function reject(draft: Draft, proposals: Fact[], reviewer: Reviewer): void {
  for (const proposal of proposals)
    draft.discard({ ...proposal, review: { ...reviewer, approved: false, at: draft.now } });
}

function apply(draft: Draft, fact: Fact): Change {
  const named = draft.current().filter(({ id }) => fact.replaces.includes(id));
  const beside = draft
    .current()
    .filter((other) => sameSlot(other, fact) && other.kind === fact.kind && !named.includes(other));
  // The slot may have become a list while the proposal waited.
  const list = fact.list || beside.some((other) => other.list);
  const retiring = list || fact.removal ? named : [...named, ...beside];

  for (const old of retiring) draft.supersede(old, fact.validFrom);
  const applied = {
    ...fact,
    list,
    replaces: retiring.map(({ id }) => id),
    observedAt: Math.max(fact.observedAt, ...retiring.map((old) => old.observedAt)),
  };
  if (fact.removal) return changeOf('RETRACT', draft.file(applied, fact.validFrom));
  if (list) draft.widen(beside);
  return changeOf(retiring.length > 0 ? 'SUPERSEDE' : 'ADD', draft.activate(applied));
}
