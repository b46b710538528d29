import {
  type Fact,
  type FlagReason,
  type Instant,
  iso,
  type Review,
  type Status,
  shownValue,
  statusAt,
} from '@vayl/memory';

/** A fact as programs see it. */
export interface FactView
  extends Pick<Fact, 'id' | 'subject' | 'value' | 'scope' | 'kind' | 'entity' | 'confidence' | 'source' | 'metadata'> {
  status: Status;
  /** Why it waits. On a retired fact: why it never applied. */
  flag: FlagReason | null;
  message_id: number;
  replaces: number[];
  may_replace: number[];
  valid_from: string;
  valid_to: string | null;
  expires_at: string | null;
  learned_at: string;
  /** Who approved or rejected it. */
  review?: Omit<Review, 'at'> & { at: string };
}

export function viewOf(fact: Fact, now: Instant): FactView {
  const { id, subject, scope, kind, entity, confidence, source, metadata, flag, replaces } = fact;
  return {
    id,
    subject,
    value: shownValue(fact),
    status: statusAt(fact, now),
    scope,
    kind,
    entity,
    confidence,
    source,
    metadata,
    flag,
    message_id: fact.messageId,
    replaces,
    may_replace: fact.mayReplace,
    valid_from: iso(fact.validFrom),
    valid_to: iso(fact.validTo),
    expires_at: iso(fact.expiresAt),
    learned_at: iso(fact.learnedAt),
    ...(fact.review && { review: { ...fact.review, at: iso(fact.review.at) } }),
  };
}
