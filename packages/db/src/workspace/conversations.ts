import type { Instant } from '@vayl/memory';
import { and, desc, eq, gte, type SQL, sql } from 'drizzle-orm';
import { sqlStatement } from '../connection/statement.ts';
import type { Transaction } from '../connection/transaction.ts';
import { conversationHash, messagesByIds, type StoredMessage } from '../messages.ts';
import { messages } from '../schema/facts.ts';
import { conversations } from '../schema/workspace.ts';
import type { LockedSpace } from '../spaces.ts';
import { type Listing, openRows, within } from './reach.ts';
import type { Match, Placed } from './search.ts';

export type Conversation = Placed<{
  id: string;
  messages: number;
  firstAt: Instant;
  lastAt: Instant;
  last: StoredMessage;
}>;

const extend = sqlStatement<{ space: string; conversation: string | null; message: number; at: Date }>(
  (p) => sql`insert into ${conversations} as c (tenant, space, conversation, messages, last_message, first_at, last_at)
    values (${p.tenant}, ${p.space}, ${p.conversation}, 1, ${p.message}, ${p.at}, ${p.at})
    on conflict (tenant, space, conversation) do update set messages = c.messages + 1,
      last_message = excluded.last_message, last_at = greatest(c.last_at, excluded.last_at)`,
);

/** Counts a message towards its conversation, if it has one. */
export function extendConversation(
  { tx, ref }: LockedSpace,
  { id, conversationId, createdAt }: Pick<StoredMessage, 'id' | 'conversationId' | 'createdAt'>,
): void {
  const conversation = conversationHash(tx.tenant, conversationId);
  if (conversation !== null) extend.send(tx, { space: ref.id, conversation, message: id, at: new Date(createdAt) });
}

async function list(tx: Transaction, { reach, since, limit }: Listing, which?: SQL, order?: SQL) {
  const rows = await tx.db
    .select()
    .from(conversations)
    .where(and(within(tx, conversations, reach), gte(conversations.lastAt, since), which))
    .orderBy(order ?? desc(conversations.lastAt))
    .limit(limit);
  return openRows(tx, rows, async ({ lastMessage, messages: count, firstAt, lastAt }, { space }) => {
    const [last] = await messagesByIds(space, [lastMessage]);
    if (typeof last?.conversationId !== 'string') return undefined;
    return { ref: space.ref, id: last.conversationId, messages: count, firstAt, lastAt, last };
  });
}

/** The most recently active first. */
export function listConversations(tx: Transaction, listing: Listing): Promise<Conversation[]> {
  return list(tx, listing);
}

/** The conversations that go by this id: one for each space that has used it. */
export function conversationsNamed(
  tx: Transaction,
  listing: Listing,
  id: string,
  space?: string,
): Promise<Conversation[]> {
  const named = sql`${conversations.conversation} = ${conversationHash(tx.tenant, id)}`;
  return list(tx, listing, and(named, space ? eq(conversations.space, space) : undefined));
}

/** The conversations that these facts came from, in the order of the facts. */
export function conversationsOf(tx: Transaction, listing: Listing, matches: Match[]): Promise<Conversation[]> {
  const told = matches.filter((match) => match.conversation !== null);
  const hashes = sql.param(told.map((match) => match.conversation));
  const pairs = sql.param(told.map((match) => `${match.space} ${match.conversation}`));
  const rank = sql`array_position(${pairs}::text[], ${conversations.space} || ' ' || ${conversations.conversation})`;
  return list(tx, listing, sql`${conversations.conversation} = any(${hashes}::bigint[]) and ${rank} > 0`, rank);
}

/** Counts a space's conversations afresh, after some of its messages were deleted. */
export async function recountConversations({ tx, ref }: LockedSpace): Promise<void> {
  const { id: tenant } = tx.tenant;
  await tx.db.delete(conversations).where(and(eq(conversations.tenant, tenant), eq(conversations.space, ref.id)));
  await tx.db.execute(sql`
    insert into ${conversations} (tenant, space, conversation, messages, last_message, first_at, last_at)
    select tenant, space, conversation, count(*), max(id), min(created_at), max(created_at) from ${messages}
    where tenant = ${tenant} and space = ${ref.id} and conversation is not null group by 1, 2, 3`);
}
