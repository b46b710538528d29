import { assertClaim } from './assertion.ts';
import type { Change } from './change.ts';
import type { Draft } from './draft.ts';
import { removeClaim } from './removal.ts';
import type { Rules } from './rules.ts';
import { withDeclaration } from './slot-state.ts';
import { type Message, skip } from './turn.ts';

export type { Message };

/**
 * Decides what each claim of a message does, in order, and applies it to the draft. The draft must hold the
 * current and waiting facts that the claims touch or name, and each slot's latest and newer history.
 */
export function reconcile(draft: Draft, message: Message, rules: Rules, nextId: () => number): Change[] {
  const turn = { draft, message, rules, nextId };
  return message.claims.map((given) => {
    const claim = withDeclaration(given, draft.all(), rules.slots);
    if (claim.stance === 'hypothetical' || claim.stance === 'sarcasm') return skip(claim, claim.stance);
    return claim.op === 'remove' ? removeClaim(turn, claim) : assertClaim(turn, claim);
  });
}
