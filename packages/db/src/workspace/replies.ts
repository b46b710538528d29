import { takeIds } from '../ids.ts';
import { insertMessages, type StoredMessage } from '../messages.ts';
import { type LockedSpace, tally } from '../spaces.ts';
import { extendConversation } from './conversations.ts';

/** Adds a supervisor's reply to a conversation, and resolves to its message id. It is not read for facts. */
export async function appendReply(
  space: LockedSpace,
  reply: Pick<StoredMessage, 'conversationId' | 'text' | 'principal'>,
): Promise<number> {
  const { tx, ref } = space;
  const { cipher, lastMessage } = await space.ensure();
  const id = (await takeIds(tx, 'message', 1, lastMessage))();
  const { now } = tx.tenant;
  const message: StoredMessage = {
    ...reply,
    id,
    reply: true,
    speaker: 'support',
    source: null,
    facts: [],
    observedAt: now,
    createdAt: now,
  };
  insertMessages(space, cipher, [message]);
  extendConversation(space, message);
  tally.send(tx, { id: ref.id, liveFacts: 0, liveTerms: 0, lastFact: 0, lastMessage: id });
  return id;
}
