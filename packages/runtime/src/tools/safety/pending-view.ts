import { type Fact, type FlagReason, GLOBAL_SCOPE, iso } from '@vayl/memory';
import { inline } from '../../replies/lines.ts';

/** A proposed change as programs see it. */
export interface PendingView extends Pick<Fact, 'id' | 'subject' | 'scope' | 'source' | 'confidence'> {
  action: 'REPLACE' | 'REMOVE' | 'ADD';
  /** The facts that approval retires. */
  old: Pick<Fact, 'id' | 'subject' | 'value'>[];
  /** Null for a removal. */
  new_value: string | null;
  reason: FlagReason;
  proposed_by: string;
  proposed_at: string;
  expires_at: string | null;
  message_id: number;
}

export function pendingView(proposal: Fact, known: Fact[]): PendingView {
  const { id, subject, scope, source, confidence, removal } = proposal;
  const old = known.filter((fact) => proposal.replaces.includes(fact.id));
  return {
    id,
    action: removal ? 'REMOVE' : old.length > 0 ? 'REPLACE' : 'ADD',
    subject,
    scope,
    old: old.map((fact) => ({ id: fact.id, subject: fact.subject, value: fact.value })),
    new_value: removal ? null : proposal.value,
    reason: proposal.flag ?? 'gated',
    source,
    confidence,
    proposed_by: proposal.principal,
    proposed_at: iso(proposal.learnedAt),
    expires_at: iso(proposal.expiresAt),
    message_id: proposal.messageId,
  };
}

/** `REPLACE a: 'x' -> 'y'`, with all else that a reviewer would be agreeing to. */
export function describeChange({ action, subject, scope, old, new_value, expires_at }: PendingView): string {
  const olds = old.map((fact) => `'${inline(fact.value)}'${fact.subject === subject ? '' : ` (of ${fact.subject})`}`);
  const values = [olds.join(', '), new_value === null ? '' : `'${inline(new_value)}'`].filter(Boolean).join(' -> ');
  const notes = [scope !== GLOBAL_SCOPE && `scope: ${scope}`, expires_at && `expires ${expires_at}`].filter(Boolean);
  return `${action} ${subject}: ${values}${notes.length > 0 ? `  (${notes.join(', ')})` : ''}`;
}
