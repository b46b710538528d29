import type { Claim, Origin } from './claim.ts';
import type { Fact, FlagReason } from './fact.ts';
import type { DeclaredSlot, SlotIndex } from './slots.ts';

export const POLICY_MODES = ['RECENCY', 'AUTHORITY', 'REVIEW'] as const;

/** Who wins when one source changes what another said. */
export interface Policy {
  mode: (typeof POLICY_MODES)[number];
  /** Rank by source, in the form that `sourceKey` gives. Unlisted sources rank 0. */
  authority: Record<string, number>;
}

export const DEFAULT_POLICY: Policy = { mode: 'RECENCY', authority: {} };

export interface Rules {
  slots: SlotIndex;
  policy: Policy;
  trustedSources: ReadonlySet<string>;
  proposeOnlySources: ReadonlySet<string>;
}

export function sourceKey(source: string | null): string {
  return source?.trim().toLowerCase() ?? '';
}

/** A listed name also covers the sources that begin with it as a word, such as `web_search` and `email:bob`. */
export function isProposeOnly(listed: ReadonlySet<string>, source: string | null): boolean {
  const key = sourceKey(source);
  return [...listed].some((name) => key.startsWith(name) && !/^\p{L}/u.test(key.slice(name.length)));
}

export function rankOf(policy: Policy, source: string | null): number {
  const key = sourceKey(source);
  return Object.hasOwn(policy.authority, key) ? (policy.authority[key] ?? 0) : 0;
}

/** A change that is less certain than this waits. */
export const CHANGE_CONFIDENCE = 0.7;
const AUTO_CONFIDENCE = 0.9;

/** What a claim would do if nothing held it. */
export interface Effect {
  claim: Claim;
  /** The current facts that it would retire, reword or turn into a list item. */
  alters: Fact[];
  /** Whether its subject never had a value before this message. */
  first: boolean;
  /** Whether the same message gives its slot another value. */
  contested: boolean;
  /** Whether the old value that it names fits several facts. */
  ambiguous: boolean;
}

/** Why a claim must wait for approval, or null when it applies. Every route to a change passes through here. */
export function reasonToWait(effect: Effect, origin: Origin, rules: Rules): FlagReason | null {
  const { claim, alters } = effect;
  const source = sourceKey(origin.source);
  // These come first: gated changes are decided together, and each of these needs a decision of its own.
  if (claim.stance === 'planned') return 'not_yet_in_effect';
  if (effect.ambiguous) return 'ambiguous';
  if (effect.contested && alters.length > 0) return 'contradictory';
  if (!rules.trustedSources.has(source) && isGated(effect, rules.slots)) return 'gated';
  if (isProposeOnly(rules.proposeOnlySources, source) && (alters.length > 0 || claim.declared)) return 'propose_only';
  if (alters.length === 0) return null;
  if (claim.confidence < CHANGE_CONFIDENCE) return 'low_confidence';
  return alters.every((fact) => policyAllows(rules.policy, origin, fact)) ? null : 'policy';
}

function isGated({ claim, alters, first, contested }: Effect, slots: SlotIndex): boolean {
  const clear =
    claim.confidence >= AUTO_CONFIDENCE && claim.mayReplace.length === 0 && claim.expiresAt === null && !contested;
  const holds = (slot: DeclaredSlot | undefined): boolean => {
    if (slot?.confirm === 'auto') return !clear;
    if (slot?.confirm === 'removal') return !slot.multi || alters.length > 0;
    return slot?.confirm === 'review';
  };
  return (!first && holds(claim.declared)) || alters.some((fact) => holds(slots.find(fact.subject, fact.entity)));
}

function policyAllows(policy: Policy, origin: Origin, fact: Fact): boolean {
  if (policy.mode === 'RECENCY') return true;
  if (fact.principal === origin.principal && sourceKey(fact.source) === sourceKey(origin.source)) return true;
  return policy.mode === 'AUTHORITY' && rankOf(policy, origin.source) > rankOf(policy, fact.source);
}
