import type { Fact, FlagReason } from './fact.ts';

export type Action = 'ADD' | 'SUPERSEDE' | 'REFINE' | 'COEXIST' | 'DEDUP' | 'RETRACT' | 'ARCHIVE' | 'FLAG' | 'SKIP';

export type SkipReason = 'hypothetical' | 'sarcasm' | 'no_match' | 'unclear' | 'outdated';

/** What became of one claim. */
export interface Change extends Pick<Fact, 'subject' | 'value' | 'scope' | 'removal'> {
  action: Action;
  /** The fact that was made or met. Null when nothing was stored. */
  id: number | null;
  /** The facts that this took out of the current set. */
  retired: number[];
  /** Facts that it may concern, and that are still current. */
  related: number[];
  /** Why it waits (a FLAG, or a DEDUP of one) or was skipped. */
  reason: FlagReason | SkipReason | null;
}

export function changeOf(action: Action, fact: Fact): Change {
  const { id, subject, value, scope, removal } = fact;
  const waits = fact.status === 'FLAGGED_CONFLICT';
  const retires = action === 'SUPERSEDE' || action === 'RETRACT';
  return {
    action,
    id,
    subject,
    value,
    scope,
    removal,
    retired: retires ? fact.replaces : [],
    related: waits ? [...fact.replaces, ...fact.mayReplace] : action === 'DEDUP' ? [] : fact.mayReplace,
    reason: waits ? fact.flag : null,
  };
}
