import { assertClaim } from './assertion.ts';
import { type Change, changeOf } from './change.ts';
import type { Draft } from './draft.ts';
import { removeClaim } from './removal.ts';
import type { Rules } from './rules.ts';
import { withDeclaration } from './slot-state.ts';
import { type Message, skip, type Turn } from './turn.ts';

/**
 * Decides what each claim of a message does, in order, and applies it to the draft. The draft must hold the
 * current and waiting facts that the claims touch or name, and each slot's latest and newer history.
 */
export function reconcile(draft: Draft, message: Message, rules: Rules, nextId: () => number): Change[] {
  const turn = { draft, message, rules, nextId };
  const changes = message.claims.map((given) => {
    const claim = withDeclaration(given, draft.all(), rules.slots);
    if (claim.stance === 'hypothetical' || claim.stance === 'sarcasm') return skip(claim, claim.stance);
    return claim.op === 'remove' ? removeClaim(turn, claim) : assertClaim(turn, claim);
  });
  return keepGatedTogether(turn, changes);
}

/**
 * A message's gated changes are decided as one. If some are new, those that were already waiting are proposed again
 * with them, or approving "stop warfarin, start apixaban" would start the one and not stop the other.
 */
function keepGatedTogether({ draft, message, nextId }: Turn, changes: Change[]): Change[] {
  if (!changes.some(({ action, reason }) => action === 'FLAG' && reason === 'gated')) return changes;
  return changes.map((change) => {
    const earlier = draft.waiting().find(({ id, messageId }) => id === change.id && messageId !== message.id);
    if (earlier?.flag !== 'gated') return change;
    const { principal, source } = message.origin;
    const again = { ...earlier, id: nextId(), messageId: message.id, learnedAt: draft.now, principal, source };
    return changeOf('FLAG', draft.put(again));
  });
}
