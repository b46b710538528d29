import type { Idempotency, SpaceRef } from '@vayl/db';
import { type Change, type Fact, type Origin, type Proposal, toClaims } from '@vayl/memory';
import type { Call } from '../pipeline/call.ts';
import type { FactView } from '../replies/fact-view.ts';
import { slotsOf } from '../slots.ts';
import { embedAll } from './embeddings.ts';

export interface Incoming
  extends Partial<Pick<Origin, 'source' | 'metadata' | 'observedAt' | 'expiresAt' | 'readFrom'>> {
  space: SpaceRef;
  proposals: Proposal[];
  text?: string | undefined;
  speaker?: string | undefined;
  conversationId?: string | undefined;
  idempotency?: Idempotency | undefined;
  /** Waiting or historical facts to file as never having held. */
  discards?: number[];
  /** Throws a `Refusal` unless what the caller read beforehand still holds, given the facts that are touched. */
  recheck?(known: Fact[]): void;
}

export interface Written {
  message_id: number;
  changes: Change[];
  /** The other facts that the changes retired, discarded or relate to. */
  mentioned: FactView[];
}

/** The one way that a message changes a space: it commits whole, with its audit entry, or not at all. */
export async function applyMessage(call: Call, incoming: Incoming): Promise<Written> {
  const { services, tenant, caller, now } = call;
  const { source = null, metadata = {}, observedAt = now, expiresAt = null, readFrom = null } = incoming;
  const origin: Origin = { principal: caller.id, source, metadata, observedAt, expiresAt, readFrom, now };
  const claims = toClaims(incoming.proposals, origin, slotsOf(services, tenant));
  const searchable = claims.filter((claim) => claim.op !== 'remove');
  const embeddings = await embedAll(services.embedder, searchable);
  const backlog = embeddings !== undefined && embeddings.byText.size < searchable.length;
  return call.commitMessage({ call, incoming, origin, claims, embeddings, backlog });
}
