/** Milliseconds since the Unix epoch. Intervals of instants are half-open. */
export type Instant = number;

export const KINDS = ['state', 'event', 'note'] as const;
export type Kind = (typeof KINDS)[number];

export const STATUSES = ['ACTIVE', 'FLAGGED_CONFLICT', 'SUPERSEDED', 'HISTORICAL'] as const;
export type Status = (typeof STATUSES)[number];

export const GLOBAL_SCOPE = 'global';
export const NOTE_SUBJECT = 'note';

export type Metadata = Record<string, unknown>;

/** Why a change waits instead of applying. */
export type FlagReason =
  'low_confidence' | 'contradictory' | 'not_yet_in_effect' | 'ambiguous' | 'gated' | 'propose_only' | 'policy';

/** A wording that a fact had before it was refined. */
export interface Wording {
  value: string;
  statement: string | null;
  until: Instant;
  /** The message that refined it away. */
  messageId: number;
}

/** Who approved or rejected a proposal. */
export interface Review {
  approved: boolean;
  principal: string;
  /** What the caller added, such as the name of the person behind the key. */
  note: string | null;
  at: Instant;
}

export interface Fact {
  /** Within a space, a higher id was learned later. */
  id: number;
  subject: string;
  value: string;
  scope: string;
  kind: Kind;
  /** What the fact is about, when that is not the user. */
  entity: string | null;
  /** The fact as a sentence that names no earlier value. Search reads it beside the subject and value. */
  statement: string | null;
  /** Whether its slot holds a list. Events and notes always do. */
  list: boolean;
  /** Whether this records a removal of `value` (done or proposed) rather than the value itself. */
  removal: boolean;
  status: Status;
  /** Why it waits or waited. Approval clears it, so a retired fact that still has one never applied. */
  flag: FlagReason | null;
  confidence: number;
  source: string | null;
  principal: string;
  metadata: Metadata;
  messageId: number;
  validFrom: Instant;
  /** Whether the message stated `validFrom`. If not, the fact may have held long before. */
  dated: boolean;
  validTo: Instant | null;
  expiresAt: Instant | null;
  /** When it was last stated. An older message never retires it. */
  observedAt: Instant;
  learnedAt: Instant;
  retiredAt: Instant | null;
  /** The facts that it retired, or would retire while it is flagged. */
  replaces: number[];
  /** Facts that it might have made untrue. They stay current. */
  mayReplace: number[];
  earlier: Wording[];
  review?: Review | undefined;
  /** Set on a fact from a propose-only source once a source of any other kind has stated it too. */
  confirmed?: true | undefined;
}

export function hasExpired(fact: Fact, now: Instant): boolean {
  return fact.expiresAt !== null && fact.expiresAt <= now;
}

export function isCurrent(fact: Fact, now: Instant): boolean {
  return fact.status === 'ACTIVE' && !hasExpired(fact, now);
}

export function isWaiting(fact: Fact, now: Instant): boolean {
  return fact.status === 'FLAGGED_CONFLICT' && !hasExpired(fact, now);
}

/** The status to show. A fact is history from the instant it expires, whether or not a sweep has marked it yet. */
export function statusAt(fact: Fact, now: Instant): Status {
  return fact.retiredAt === null && hasExpired(fact, now) ? 'HISTORICAL' : fact.status;
}

/** The value to show: the record of a removal never reads as the value itself. */
export function shownValue(fact: Fact): string {
  return fact.removal ? `(retracted: ${fact.value})` : fact.value;
}

export function sameSlot(a: Pick<Fact, 'subject' | 'scope'>, b: Pick<Fact, 'subject' | 'scope'>): boolean {
  return a.subject === b.subject && a.scope === b.scope;
}

/** Each fact once, where it first comes and as it was last read. */
export function distinctFacts<F extends Fact>(facts: F[]): F[] {
  return [...new Map(facts.map((fact) => [fact.id, fact])).values()];
}

/** The text that keyword and vector search see. */
export function searchText(fact: Pick<Fact, 'subject' | 'value' | 'scope' | 'kind' | 'statement'>): string {
  const scope = fact.scope === GLOBAL_SCOPE ? '' : ` (${fact.scope})`;
  const label = fact.subject === NOTE_SUBJECT ? '' : `${fact.subject.replaceAll('_', ' ')}${scope}: `;
  const said = fact.statement ?? fact.value;
  return said.includes(fact.value) ? label + said : `${label}${fact.value}. ${said}`;
}
