import { and, eq, gt, lt, type SQL } from 'drizzle-orm';
import { type MessageBody, messageBinding, openMessage, type StoredMessage } from '../messages.ts';
import { messages } from '../schema/facts.ts';
import type { LockedSpace, OpenSpace } from '../spaces.ts';
import { recountConversations } from '../workspace/conversations.ts';
import { inPages } from './pages.ts';
import { textIn } from './quotes.ts';
import type { ErasedSubject, UserData } from './user-data.ts';

const within = ({ tx, ref }: OpenSpace, condition?: SQL) =>
  and(eq(messages.tenant, tx.tenant.id), eq(messages.space, ref.id), condition);

async function messagesAfter(space: OpenSpace, after: number, limit: number): Promise<StoredMessage[]> {
  const query = space.tx.db
    .select()
    .from(messages)
    .where(within(space, gt(messages.id, after)));
  const [state, rows] = await Promise.all([space.state, query.orderBy(messages.id).limit(limit)]);
  return state ? rows.map((row) => openMessage(state.cipher, row)) : [];
}

async function deleteMessages(space: LockedSpace, condition?: SQL): Promise<number> {
  const { rowCount } = await space.tx.db.delete(messages).where(within(space, condition));
  if (rowCount) await recountConversations(space);
  return rowCount ?? 0;
}

/** The row stays, so that a retry under its idempotency key does not store the erased facts again. */
async function blankMessages(space: LockedSpace, { ids, quotes, until }: ErasedSubject): Promise<number> {
  if (ids.size === 0) return 0;
  const { cipher } = await space.ensure();
  let blanked = 0;
  for await (const page of inPages((after, limit) => messagesAfter(space, after, limit))) {
    for (const { id, createdAt, facts, text, result, speaker, conversationId, source, reply } of page) {
      if (text === null && result === undefined) continue;
      const linked = facts.some((fact) => ids.has(fact));
      if (!linked && !(createdAt <= until && quotes(textIn([text ?? '', result ?? ''])))) continue;
      const blank: MessageBody = {
        text: null,
        speaker: quotes(speaker) ? null : speaker,
        conversationId,
        source,
        reply,
      };
      const body = cipher.seal(blank, messageBinding(space.ref.id, id));
      await space.tx.db
        .update(messages)
        .set({ body })
        .where(within(space, eq(messages.id, id)));
      blanked++;
    }
  }
  return blanked;
}

export const messageData: UserData = {
  name: 'messages',
  eraseSpace: (space) => deleteMessages(space),
  eraseSubject: blankMessages,
  eraseOlder: (space, { before, reach }) =>
    deleteMessages(space, lt(reach === 'stored' ? messages.createdAt : messages.observedAt, before)),
  export: async (space, { after, limit }) =>
    (await messagesAfter(space, Number(after), limit)).map((message) => {
      const { id, text, speaker, source, principal, facts } = message;
      return {
        id,
        text,
        speaker,
        source,
        principal,
        facts,
        reply: message.reply === true,
        conversation_id: message.conversationId,
        observed_at: new Date(message.observedAt),
        created_at: new Date(message.createdAt),
      };
    }),
};
