import type { Change, FlagReason, SkipReason } from '@vayl/memory';
import type { Written } from '../writing/apply-message.ts';
import { equation, fitting, lines } from './lines.ts';

export const REASONS: Record<FlagReason | SkipReason, string> = {
  low_confidence: 'it is too uncertain to replace the current value',
  contradictory: 'the same message gives another value',
  not_yet_in_effect: 'it is not yet in effect',
  ambiguous: 'the old value fits several facts',
  gated: 'changes to this slot need approval',
  propose_only: 'this source may only propose changes',
  policy: "this space's policy does not let this source overrule the current one",
  hypothetical: 'it is hypothetical',
  sarcasm: 'it reads as sarcasm',
  no_match: 'nothing current matches this removal',
  unclear: 'it is unclear which fact is meant',
  outdated: 'the fact is newer than this message',
};

export const waits = (change: Change): boolean => change.action !== 'SKIP' && change.reason !== null;

/** A list within one line, cut to a share of the reply. */
export function series(items: string[]): string {
  const shown = fitting(items, (item) => item, 0.18);
  const rest = items.length - shown.length;
  return shown.join('; ') + (rest > 0 ? `; and ${rest} more (see list_memories)` : '');
}

export function withReason(change: Change): string {
  const number = change.id === null ? '' : `#${change.id}${change.action === 'DEDUP' ? ', already waiting' : ''}: `;
  return `${change.removal ? 'remove ' : ''}${equation(change)} (${number}${change.reason ? REASONS[change.reason] : ''})`;
}

export function howToApprove([first]: Change[]): string | undefined {
  return (
    first &&
    `The current value stands. Approve with confirm_change {"memory_id": ${first.id}}, or discard with reject_change.`
  );
}

/** The facts behind some ids, as one labelled line. */
export function naming(label: string, { mentioned }: Written, ids: number[]): string | false {
  const facts = mentioned.filter((fact) => ids.includes(fact.id));
  const tagged = facts.map((fact) => `${equation(fact)} (#${fact.id})${fact.status === 'ACTIVE' ? '' : ' (history)'}`);
  return facts.length > 0 && `${label} ${series(tagged)}`;
}

export function renderChanges(written: Written): string {
  const { changes } = written;
  const stored = changes.filter((change) => change.reason === null);
  const waiting = changes.filter(waits);
  const skipped = changes.filter((change) => change.action === 'SKIP');
  const retired = changes.flatMap((change) => change.retired);
  const related = changes.flatMap((change) => change.related).filter((id) => !retired.includes(id));
  return lines(
    stored.length > 0 && `Stored: ${series(stored.map((change) => `[${change.action}] ${equation(change)}`))}`,
    waiting.length > 0 && `Not applied, flagged for review: ${series(waiting.map(withReason))}`,
    skipped.length > 0 && `Not stored: ${series(skipped.map(withReason))}`,
    howToApprove(waiting),
    naming('Retired:', written, retired),
    naming('Still current:', written, related),
    retired.length > 0 && `To undo: forget {"message_id": ${written.message_id}}`,
  );
}
