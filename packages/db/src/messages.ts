import { DAY, type Instant } from '@vayl/memory';
import { and, eq, gt, sql } from 'drizzle-orm';
import { jsonRows, type Params, sqlStatement, statement, toJsonRows } from './connection/statement.ts';
import type { Cipher } from './keys/cipher.ts';
import { messages } from './schema/facts.ts';
import type { LockedSpace, OpenSpace } from './spaces.ts';
import type { Tenant } from './tenants.ts';

const REPLAY_WINDOW = DAY;

export interface MessageBody {
  /** Null when there was none to keep, or it has been erased. */
  text: string | null;
  speaker: string | null;
  conversationId: string | null;
  source: string | null;
  /** Set on a reply that was sent to the customer through the workspace. */
  reply?: true;
  /** What the call answered, kept only for a replay under its idempotency key. */
  result?: unknown;
}

export interface StoredMessage extends MessageBody {
  id: number;
  principal: string;
  observedAt: Instant;
  createdAt: Instant;
  /** Every fact that it made, met or retired, or that its result quotes. */
  facts: number[];
}

/** Keyed hashes of an idempotency key and of the request that it came with. */
export interface Idempotency {
  key: string;
  request: string;
}

type Row = typeof messages.$inferSelect;

export const messageBinding = (space: string, id: number): string => `message:${space}:${id}`;

export function conversationHash(tenant: Tenant, conversationId: string | null): string | null {
  return conversationId === null ? null : tenant.keys.hash('conversation', conversationId);
}

export function openMessage(
  cipher: Cipher,
  { space, id, principal, observedAt, createdAt, facts, body }: Row,
): StoredMessage {
  const clear = { id, principal, observedAt, createdAt, facts };
  return Object.assign(cipher.open<MessageBody>(body, messageBinding(space, id)), clear);
}

export interface NewMessage extends StoredMessage {
  idempotency?: Idempotency | undefined;
}

const insert = sqlStatement<{ rows: string }>(
  (p) => sql`insert into ${messages} select * from ${jsonRows(messages, p.rows)}`,
);

export function insertMessages({ tx, ref }: LockedSpace, cipher: Cipher, given: NewMessage[]): void {
  const rows = given.map(
    ({ id, principal, observedAt, createdAt, facts, idempotency, ...body }): Row => ({
      tenant: tx.tenant.id,
      space: ref.id,
      id,
      principal,
      observedAt,
      createdAt,
      facts,
      conversation: conversationHash(tx.tenant, body.conversationId),
      idempotencyKey: idempotency?.key ?? null,
      request: idempotency?.request ?? null,
      body: cipher.seal(body, messageBinding(ref.id, id)),
    }),
  );
  insert.send(tx, { rows: toJsonRows(messages, rows) });
}

const byIds = statement((db, p: Params<{ space: string; ids: number[] }>) =>
  db
    .select()
    .from(messages)
    .where(
      and(eq(messages.tenant, p.tenant), eq(messages.space, p.space), sql`${messages.id} = any(${p.ids}::bigint[])`),
    ),
);

export async function messagesByIds(space: OpenSpace, ids: number[]): Promise<StoredMessage[]> {
  const [state, rows] = await Promise.all([space.state, byIds(space.tx, { space: space.ref.id, ids })]);
  return state ? rows.map((row) => openMessage(state.cipher, row)) : [];
}

const inConversation = statement(
  (db, p: Params<{ space: string; conversation: string | null; after: number; limit: number }>) =>
    db
      .select()
      .from(messages)
      .where(
        and(
          eq(messages.tenant, p.tenant),
          eq(messages.conversation, p.conversation),
          eq(messages.space, p.space),
          gt(messages.id, p.after),
        ),
      )
      .orderBy(messages.id)
      .limit(p.limit),
);

/** A conversation's messages with a higher id than `after`, in the order they arrived. */
export async function messagesOfConversation(
  { tx, ref, state }: OpenSpace,
  conversationId: string,
  page: { after: number; limit: number },
): Promise<StoredMessage[]> {
  const conversation = conversationHash(tx.tenant, conversationId);
  const [opened, rows] = await Promise.all([state, inConversation(tx, { space: ref.id, conversation, ...page })]);
  return opened ? rows.map((row) => openMessage(opened.cipher, row)) : [];
}

const hasKey = (p: Params<{ key: string }>) => and(eq(messages.tenant, p.tenant), eq(messages.idempotencyKey, p.key));
const byKey = statement((db, p: Params<{ key: string }>) => db.select().from(messages).where(hasKey(p)));
const releaseKey = statement((db, p: Params<{ key: string }>) =>
  db.update(messages).set({ idempotencyKey: null, request: null }).where(hasKey(p)),
);

/** The message that this key stored within the replay window, or 'reused' if it came with another request. */
export async function findReplay(
  space: OpenSpace,
  { key, request }: Idempotency,
): Promise<StoredMessage | 'reused' | null> {
  const [state, [row]] = await Promise.all([space.state, byKey(space.tx, { key })]);
  if (!row) return null;
  if (space.tx.tenant.now - row.createdAt >= REPLAY_WINDOW) {
    if ('ensure' in space) releaseKey.send(space.tx, { key });
    return null;
  }
  return state && row.request === request ? openMessage(state.cipher, row) : 'reused';
}
