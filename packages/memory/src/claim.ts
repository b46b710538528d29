import { type Fact, GLOBAL_SCOPE, type Instant, type Metadata } from './fact.ts';
import { subjectKey, toKey } from './names.ts';
import type { Op, Proposal } from './proposal.ts';
import { type DeclaredSlot, type SlotIndex, slotSubjects } from './slots.ts';
import { MINUTE } from './time.ts';

export const DEFAULT_CONFIDENCE = 0.95;
/** A caller's clock may run this far ahead of ours without its facts counting as future ones. */
const CLOCK_SKEW = 5 * MINUTE;

/** Who said something and when. */
export interface Origin {
  principal: string;
  source: string | null;
  metadata: Metadata;
  observedAt: Instant;
  expiresAt: Instant | null;
  /** When the request arrived. */
  now: Instant;
  /** The text that a reader worked from, or null when the caller named the facts itself. */
  readFrom: string | null;
}

type Stated = 'subject' | 'value' | 'scope' | 'kind' | 'entity' | 'statement' | 'confidence' | 'metadata';
type Timed = 'validFrom' | 'dated' | 'expiresAt' | 'observedAt';

/** A proposal with its names resolved and its defaults and times filled in. It makes at most one new fact. */
export interface Claim extends Pick<Fact, Stated | Timed | 'mayReplace'> {
  op: Op;
  replaces: string | null;
  targets: number[];
  stance: Proposal['stance'];
  declared: DeclaredSlot | undefined;
  /** The other subjects that its slot's facts may have been stored under before it was declared. */
  aliases: string[];
  /** Corrects a fact by id, so even a change of case is a new value. */
  correction: boolean;
}

export function toClaims(proposals: Proposal[], origin: Origin, slots: SlotIndex): Claim[] {
  return proposals
    .map((proposal) => toClaim(proposal, origin, slots))
    .flatMap((claim) =>
      claim.op === 'remove' && claim.targets.length > 1
        ? claim.targets.map((target) => ({ ...claim, targets: [target] }))
        : claim,
    );
}

function toClaim(proposal: Proposal, origin: Origin, slots: SlotIndex): Claim {
  const entity = proposal.entity?.trim() || null;
  const { subject, declared, aliases } = resolveSlot(proposal.subject, entity, slots);
  return {
    subject,
    declared,
    aliases,
    value: proposal.value.trim(),
    scope: toKey(proposal.scope ?? '') || GLOBAL_SCOPE,
    kind: proposal.kind ?? 'state',
    entity,
    statement: proposal.statement ?? null,
    confidence: proposal.confidence ?? DEFAULT_CONFIDENCE,
    metadata: { ...proposal.inherits?.metadata, ...origin.metadata },
    op: proposal.op ?? 'set',
    replaces: proposal.replaces?.trim() || null,
    targets: proposal.targets ?? [],
    mayReplace: proposal.mayReplace ?? [],
    correction: proposal.inherits !== undefined,
    ...timing(proposal, origin),
  };
}

/** The key that a subject about an entity is stored under, and the slot that is declared for it. */
export function resolveSlot(
  name: string,
  entity: string | null,
  slots: SlotIndex,
): Pick<Claim, 'subject' | 'declared' | 'aliases'> {
  const spelled = subjectKey(name, entity);
  const ofEntity = slots.find(name, entity);
  // `status` about Code is the slot `code_status`.
  const declared = ofEntity ?? slots.find(spelled);
  const known = declared ? slotSubjects(declared, ofEntity ? entity : null) : [];
  const [subject = spelled, ...aliases] = new Set([...known, spelled]);
  return { subject, declared, aliases };
}

function timing(proposal: Proposal, origin: Origin): Pick<Claim, Timed | 'stance'> {
  const observedAt = Math.min(origin.observedAt, origin.now);
  const ends = [origin.expiresAt, proposal.until, proposal.inherits?.expiresAt].filter((end) => end != null);
  const expiresAt = ends.length > 0 ? Math.min(...ends) : null;
  const from = proposal.from ?? origin.observedAt;
  // An event or a note about the future is known now, and only a state waits for its date.
  const pending = from > origin.now + CLOCK_SKEW && (proposal.kind ?? 'state') === 'state';
  const ceased = expiresAt !== null && expiresAt <= observedAt;
  return {
    observedAt,
    expiresAt,
    validFrom: pending ? from : Math.min(from, origin.now),
    dated: proposal.from !== undefined,
    stance: proposal.stance ?? (ceased ? 'past' : pending ? 'planned' : undefined),
  };
}
