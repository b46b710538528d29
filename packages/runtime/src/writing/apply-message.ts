import {
  extendConversation,
  factsTouchedBy,
  type Idempotency,
  insertMessage,
  lockSpace,
  type SpaceRef,
  saveFacts,
  takeIds,
} from '@vayl/db';
import {
  type Change,
  DEFAULT_POLICY,
  Draft,
  type Fact,
  type Origin,
  type Proposal,
  reconcile,
  toClaims,
} from '@vayl/memory';
import { type Call, countActions } from '../pipeline/call.ts';
import { type FactView, viewOf } from '../replies/fact-view.ts';
import { slotsOf } from '../slots.ts';
import { embeddingSweep } from '../sweeps/embedding.ts';
import { announceWrites } from '../webhooks/events.ts';
import { embedAll } from './embeddings.ts';
import { replayOf } from './replay.ts';
import { rulesFor } from './rules.ts';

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
  const {
    source = null,
    metadata = {},
    observedAt = now,
    expiresAt = null,
    readFrom = null,
    discards = [],
    idempotency,
  } = incoming;
  const origin: Origin = { principal: caller.id, source, metadata, observedAt, expiresAt, readFrom, now };
  const slots = slotsOf(services, tenant);
  const claims = toClaims(incoming.proposals, origin, slots);
  const searchable = claims.filter((claim) => claim.op !== 'remove');
  const embeddings = await embedAll(services.embedder, searchable);

  return call.write(async (tx) => {
    const space = lockSpace(tx, incoming.space);
    const [known, replay] = await Promise.all([
      factsTouchedBy(space, claims, discards),
      idempotency && replayOf(call, space, idempotency),
    ]);
    if (replay) return replay;
    incoming.recheck?.(known);
    const before = await space.state;
    const rules = rulesFor(call, before?.policy ?? DEFAULT_POLICY, source);
    const [nextMessageId, nextFactId] = await Promise.all([
      takeIds(tx, 'message', 1, before?.lastMessage ?? 0),
      takeIds(tx, 'fact', claims.length, before?.lastFact ?? 0),
    ]);

    const id = nextMessageId();
    const draft = new Draft(known, now);
    for (const fact of draft.all()) if (discards.includes(fact.id) && fact.status !== 'ACTIVE') draft.discard(fact);
    const changes = reconcile(draft, { id, origin, claims }, rules, nextFactId);
    const others = new Set([...discards, ...changes.flatMap((change) => [...change.retired, ...change.related])]);
    const mentioned = draft.all().filter((fact: Fact) => others.has(fact.id));
    const written = { message_id: id, changes, mentioned: mentioned.map((fact) => viewOf(fact, now)) };

    const facts = changes.flatMap((change) => change.id ?? []);
    call.note({
      message: id,
      actions: changes.map(({ action }) => action),
      facts,
      retired: changes.flatMap(({ retired }) => retired),
    });
    countActions(call, tx, changes);

    const conversationId = incoming.conversationId ?? null;
    const kept = facts.length > 0 || conversationId !== null;
    // With nothing to keep, no space is made: it would list a customer, or bring an erased user's name back.
    if (!before && !kept && !idempotency) return written;

    const state = await space.ensure();
    const writes = draft.writes();
    saveFacts(space, state, writes, { slots, embeddings, message: { id, conversationId } });
    announceWrites(space, state, writes, call.sweeps);
    extendConversation(space, { id, conversationId, createdAt: now });
    insertMessage(
      space,
      state.cipher,
      {
        id,
        principal: caller.id,
        observedAt,
        createdAt: now,
        facts: [...new Set([...facts, ...others])],
        text: kept ? (incoming.text ?? null) : null,
        speaker: incoming.speaker ?? null,
        conversationId,
        source,
        result: idempotency && written,
      },
      idempotency,
    );

    tx.afterCommit(() => {
      if (embeddings && embeddings.byText.size < searchable.length) call.sweeps.soon(embeddingSweep, tenant);
    });
    return written;
  });
}
