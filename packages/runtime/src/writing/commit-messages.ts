import {
  type Database,
  type Embeddings,
  extendConversation,
  factsTouchedBy,
  insertMessages,
  type LockedSpace,
  lockSpace,
  saveFacts,
  takeIds,
} from '@vayl/db';
import { type Claim, DEFAULT_POLICY, Draft, type Origin, reconcile } from '@vayl/memory';
import { type Call, countActions } from '../pipeline/call.ts';
import { createGroups } from '../pipeline/groups.ts';
import { viewOf } from '../replies/fact-view.ts';
import { embeddingSweep } from '../sweeps/embedding.ts';
import { announceWrites } from '../webhooks/events.ts';
import type { Incoming, Written } from './apply-message.ts';
import { auditDetails } from './audit-details.ts';
import { replayOf } from './replay.ts';
import { rulesFor } from './rules.ts';

/** A message with all that can be worked out before a transaction opens. */
export interface Prepared {
  call: Call;
  incoming: Incoming;
  origin: Origin;
  claims: Claim[];
  embeddings: Embeddings | undefined;
  /** Whether some of its vectors are left for the sweep. */
  backlog: boolean;
}

export type MessageWriter = (message: Prepared) => Promise<Written>;

const MOST_PER_COMMIT = 16;

/** Concurrent messages to one space share a commit. Alone, each would hold a connection while it waited for the lock. */
export function createMessageWriter(db: Database): MessageWriter {
  const join = createGroups<Prepared, Written>(MOST_PER_COMMIT, (messages) => commit(db, messages));
  return (message) => {
    const { id, erasureEpoch } = message.call.tenant;
    // A message from before an erasure must not ride with one from after it.
    return join(`${id} ${message.incoming.space.id} ${erasureEpoch}`, message);
  };
}

/** Applies the messages in turn, in two round trips for them all. */
function commit(db: Database, messages: [Prepared, ...Prepared[]]): Promise<Written[]> {
  // The last to arrive has the tenant's latest settings.
  const { call, incoming } = messages.reduce((last, next) => (next.call.now > last.call.now ? next : last));
  const claims = messages.flatMap((message) => message.claims);
  const discards = messages.flatMap((message) => message.incoming.discards ?? []);

  return db.write(call.tenant, async (tx) => {
    const space = lockSpace(tx, incoming.space);
    const [state, touched, ...replays] = await Promise.all([
      space.state,
      factsTouchedBy(space, claims, discards),
      ...messages.map(({ call, incoming }) => incoming.idempotency && replayOf(call, space, incoming.idempotency)),
    ]);
    const fresh = messages.filter((_, at) => !replays[at]);
    const [nextMessageId, nextFactId] = await Promise.all([
      takeIds(tx, 'message', fresh.length, state?.lastMessage ?? 0),
      takeIds(tx, 'fact', fresh.flatMap((message) => message.claims).length, state?.lastFact ?? 0),
    ]);

    let known = touched;
    const results: Written[] = [];
    for (const [at, message] of messages.entries()) {
      const replay = replays[at];
      if (replay) {
        results.push(replay);
        message.call.auditIn(tx);
      } else {
        message.incoming.recheck?.(known);
        const draft = new Draft(known, message.call.now);
        results.push(await apply(space, draft, message, nextMessageId(), nextFactId));
        known = draft.all();
      }
    }
    return results;
  });
}

async function apply(
  space: LockedSpace,
  draft: Draft,
  { call, incoming, origin, claims, embeddings, backlog }: Prepared,
  id: number,
  nextFactId: () => number,
): Promise<Written> {
  const { discards = [], idempotency, conversationId = null } = incoming;
  const { principal, source, observedAt, now } = origin;
  const before = await space.state;
  const rules = rulesFor(call, before?.policy() ?? DEFAULT_POLICY, source);
  for (const fact of draft.all()) if (discards.includes(fact.id) && fact.status !== 'ACTIVE') draft.discard(fact);
  const changes = reconcile(draft, { id, origin, claims }, rules, nextFactId);
  const others = new Set([...discards, ...changes.flatMap((change) => [...change.retired, ...change.related])]);
  const mentioned = draft.all().filter((fact) => others.has(fact.id));
  const written = { message_id: id, changes, mentioned: mentioned.map((fact) => viewOf(fact, now)) };

  const { actions, facts, retired } = auditDetails(changes);
  call.auditIn(space.tx, { message: id, actions, facts, retired });
  countActions(call, space.tx, changes);

  const kept = facts.length > 0 || conversationId !== null;
  // With nothing to keep, no space is made: it would list a customer, or bring an erased user's name back.
  if (!before && !kept && !idempotency) return written;

  const state = await space.ensure();
  const writes = draft.writes();
  saveFacts(space, state, writes, { slots: rules.slots, embeddings, message: { id, conversationId } });
  announceWrites(space, state, writes, call.sweeps);
  extendConversation(space, { id, conversationId, createdAt: now });
  insertMessages(space, state.cipher, [
    {
      id,
      principal,
      observedAt,
      createdAt: now,
      facts: [...new Set([...facts, ...others])],
      text: kept ? (incoming.text ?? null) : null,
      speaker: incoming.speaker ?? null,
      conversationId,
      source,
      result: idempotency && written,
      idempotency,
    },
  ]);
  if (backlog) space.tx.afterCommit(() => call.sweeps.soon(embeddingSweep, call.tenant));
  return written;
}
