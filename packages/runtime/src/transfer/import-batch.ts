import {
  factsTouchedBy,
  insertMessages,
  lockSpace,
  messageKeysTaken,
  type NewMessage,
  type SpaceRef,
  saveFacts,
  takeIds,
} from '@vayl/db';
import {
  type Change,
  type Claim,
  Draft,
  NOTE_SUBJECT,
  type Origin,
  type Proposal,
  reconcile,
  toClaims,
} from '@vayl/memory';
import { z } from 'zod';
import * as field from '../arguments/fields.ts';
import { type Call, countActions, spaceOf } from '../pipeline/call.ts';
import { slotsOf } from '../slots.ts';
import { defineTool } from '../tool.ts';
import { announceWrites } from '../webhooks/events.ts';
import { auditDetails } from '../writing/audit-details.ts';
import { embedAll } from '../writing/embeddings.ts';
import { readMessage } from '../writing/read-message.ts';
import { rulesFor } from '../writing/rules.ts';
import { entry } from './entry.ts';

const input = z.strictObject({
  ...field.space,
  entries: z.array(entry),
  /** The key that each entry's message is stored under, by which a later import knows it. */
  entry_ids: z.array(z.string()),
  /** When an entry with no date counts as said. */
  started: z.number(),
  /** Named by the person who imports, for every entry. */
  source: field.name().optional(),
});

type Batch = z.output<typeof input>;

interface Prepared {
  key: string;
  text: string | null;
  origin: Origin;
  claims: Claim[];
}

export interface BatchResult {
  /** How many entries were new. */
  stored: number;
  actions: Change['action'][];
}

/** No interface serves it. It is a tool so that a batch is parsed, masked, audited and counted like any call. */
export const importBatch = defineTool({
  name: 'import',
  title: 'Import entries into one space',
  description: 'Stores each entry as a message of its own, all in one transaction.',
  set: 'memory',
  capability: 'admin',
  effect: 'write',
  input,

  async run(call, batch): Promise<BatchResult> {
    const space = spaceOf(call, batch);
    const taken = await call.read((tx) => messageKeysTaken(tx, batch.entry_ids));
    const messages: Prepared[] = [];
    for (const [index, one] of batch.entries.entries()) {
      const key = batch.entry_ids[index] as string;
      if (!taken.has(key)) messages.push({ key, ...(await prepare(call, space, one, batch)) });
    }
    return messages.length > 0 ? write(call, space, messages, batch) : { stored: 0, actions: [] };
  },

  render: () => '',
});

async function prepare(call: Call, space: SpaceRef, one: z.output<typeof entry>, batch: Batch) {
  const { text = null, metadata, past, valid_from: from } = one;
  // History with no date comes just before the current values.
  const observedAt = one.observed_at ?? (past ? batch.started - 1 : batch.started);
  const readFrom = one.facts.length === 0 ? text : null;
  let proposals: Proposal[] = one.facts;
  if (readFrom !== null) {
    proposals = await readMessage(call, space, { text: readFrom, intent: 'remember', observedAt, speaker: null });
    // The source thought it worth keeping.
    if (proposals.length === 0) proposals = [{ subject: NOTE_SUBJECT, value: readFrom, kind: 'note' }];
  }
  const origin: Origin = {
    principal: call.caller.id,
    metadata,
    observedAt,
    readFrom,
    now: call.now,
    source: batch.source ?? one.source ?? null,
    expiresAt: past ? observedAt : (one.expires_at ?? null),
  };
  const timed = proposals.map((proposal) => ({ from, ...proposal, ...(past && { stance: 'past' as const }) }));
  return { text, origin, claims: toClaims(timed, origin, slotsOf(call.services, call.tenant)) };
}

/** As `applyMessage`, but the messages share one draft, so that a batch takes as few statements as one message. */
async function write(call: Call, ref: SpaceRef, messages: Prepared[], batch: Batch): Promise<BatchResult> {
  const { services, tenant, caller, now } = call;
  const claims = messages.flatMap((message) => message.claims);
  const embeddings = await embedAll(
    services.embedder,
    claims.filter(({ op }) => op !== 'remove'),
  );

  return call.write(async (tx) => {
    const space = lockSpace(tx, ref);
    // Asked again under the lock, since the same file may be being imported elsewhere.
    const [known, taken] = await Promise.all([factsTouchedBy(space, claims), messageKeysTaken(tx, batch.entry_ids)]);
    const fresh = messages.filter(({ key }) => !taken.has(key));
    const state = await space.ensure();
    const [nextMessageId, nextFactId] = await Promise.all([
      takeIds(tx, 'message', messages.length, state.lastMessage),
      takeIds(tx, 'fact', claims.length, state.lastFact),
    ]);

    const [draft, policy] = [new Draft(known, now), state.policy()];
    const changes: Change[] = [];
    const stored: NewMessage[] = [];
    let id = state.lastMessage;
    for (const { key, text, origin, claims } of fresh) {
      id = nextMessageId();
      const rules = rulesFor(call, policy, origin.source);
      // A file cannot vouch for itself: only a source that the importer named skips a gate.
      const trustedSources = batch.source === undefined ? new Set<string>() : rules.trustedSources;
      const made = reconcile(draft, { id, origin, claims }, { ...rules, trustedSources }, nextFactId);
      const facts = [...new Set(made.flatMap((change) => [change.id ?? [], change.retired, change.related].flat()))];
      const { source, observedAt } = origin;
      stored.push({
        id,
        principal: caller.id,
        observedAt,
        createdAt: now,
        facts,
        text: facts.length > 0 ? text : null,
        speaker: null,
        conversationId: null,
        source,
        idempotency: { key, request: key },
      });
      changes.push(...made);
    }
    insertMessages(space, state.cipher, stored);
    const writes = draft.writes();
    const slots = slotsOf(services, tenant);
    saveFacts(space, state, writes, { slots, embeddings, message: { id, conversationId: null } });
    announceWrites(space, state, writes, call.sweeps);

    const details = auditDetails(changes);
    call.note({ messages: fresh.length, ...details });
    countActions(call, tx, changes);
    return { stored: fresh.length, actions: details.actions };
  });
}
