import type { Change } from '@vayl/memory';

/** Why a change waits or was skipped, for the person who reads it. */
export const REASONS: Record<NonNullable<Change['reason']>, string> = {
  low_confidence: 'Too uncertain to apply by itself',
  contradictory: 'The same message gives another value',
  not_yet_in_effect: 'Not yet in effect',
  ambiguous: 'The old value fits several facts',
  gated: 'Changes to this slot need approval',
  propose_only: 'This source may only propose changes',
  policy: 'This source may not overrule the current one',
  hypothetical: 'Hypothetical',
  sarcasm: 'Reads as sarcasm',
  no_match: 'Nothing current matches this removal',
  unclear: 'Unclear which fact is meant',
  outdated: 'The current fact is newer than this message',
};
