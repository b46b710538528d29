import { randomUUID } from 'node:crypto';
import type { Instant } from '@vayl/memory';
import { and, desc, eq, getTableColumns, isNotNull, type SQL, sql } from 'drizzle-orm';
import { jsonRows, sqlStatement, toJsonRows } from '../connection/statement.ts';
import type { Transaction } from '../connection/transaction.ts';
import type { Cipher } from '../keys/cipher.ts';
import { type Attempt, DELIVERY_STATUSES, deliveries } from '../schema/webhooks.ts';
import { ownersOf } from '../workspace/reach.ts';

export { type Attempt, DELIVERY_STATUSES };

type Row = typeof deliveries.$inferSelect;
export type Delivery = Omit<Row, 'body'>;
export type DueDelivery = Delivery & { payload: string };

/** The user that a payload is about. It is sealed with their key, and erased with them or with a fact it quotes. */
export interface PayloadOwner {
  space: string;
  cipher: Cipher;
  facts: number[];
}

const binding = (id: string): string => `delivery:${id}`;
export const openPayload = (cipher: Cipher, id: string, body: Buffer): string => cipher.open(body, binding(id));
const own = (tx: Transaction, ...conditions: (SQL | undefined)[]) =>
  and(eq(deliveries.tenant, tx.tenant.id), ...conditions);

const insert = sqlStatement<{ rows: string }>(
  (p) => sql`insert into ${deliveries} select * from ${jsonRows(deliveries, p.rows)}`,
);

/** One delivery for each webhook. They commit with the transaction, or not at all. */
export function queueDeliveries(
  tx: Transaction,
  webhooks: string[],
  { event, payload, owner }: { event: string; payload: string; owner?: PayloadOwner | undefined },
): void {
  const { id: tenant, keys, now } = tx.tenant;
  const { space = null, cipher = keys.cipher, facts = [] } = owner ?? {};
  const rows = webhooks.map((webhook): Row => {
    const id = randomUUID();
    const queued = { status: 'pending' as const, attempts: [], createdAt: now, nextAt: now };
    return { tenant, id, webhook, event, space, facts, ...queued, body: cipher.seal(payload, binding(id)) };
  });
  insert.send(tx, { rows: toJsonRows(deliveries, rows) });
}

/** Takes deliveries that are due. One whose attempt is never recorded comes due again when its lease ends. */
export async function claimDeliveries(tx: Transaction, limit: number, leaseMs: number): Promise<DueDelivery[]> {
  const { id: tenant, keys, now } = tx.tenant;
  const due = sql`array(select d.id from ${deliveries} d where d.tenant = ${tenant} and d.next_at <= ${new Date(now)}
    order by d.next_at limit ${limit} for update skip locked)`;
  const rows = await tx.db
    .update(deliveries)
    .set({ nextAt: now + leaseMs })
    .where(own(tx, sql`${deliveries.id} = any(${due})`))
    .returning();
  const owners = await ownersOf(
    tx,
    rows.map((row) => row.space),
  );
  return rows.flatMap(({ body, ...row }) => {
    const cipher = row.space === null ? keys.cipher : owners.get(row.space)?.cipher;
    return body && cipher ? { ...row, payload: openPayload(cipher, row.id, body) } : [];
  });
}

/** `next` is when to try again, or how it ended. */
export async function recordAttempt(
  tx: Transaction,
  id: string,
  attempt: Attempt,
  next: Instant | 'delivered' | 'failed',
): Promise<void> {
  await tx.db
    .update(deliveries)
    .set({
      attempts: sql`${deliveries.attempts} || ${JSON.stringify([attempt])}::jsonb`,
      ...(typeof next === 'number' ? { nextAt: next } : { status: next, nextAt: null }),
      ...(next === 'delivered' && { body: null }),
    })
    .where(own(tx, eq(deliveries.id, id), eq(deliveries.status, 'pending')));
}

/** Makes an undelivered event due now. Resolves to whether there is one with this id. */
export async function requeueDelivery(tx: Transaction, id: string): Promise<boolean> {
  const { rowCount } = await tx.db
    .update(deliveries)
    .set({ status: 'pending', nextAt: tx.tenant.now })
    .where(own(tx, eq(deliveries.id, id), isNotNull(deliveries.body)));
  return rowCount === 1;
}

export async function dropDeliveries(tx: Transaction, webhook: string): Promise<void> {
  await tx.db.delete(deliveries).where(own(tx, eq(deliveries.webhook, webhook)));
}

export interface DeliveryFilter {
  webhook?: string | undefined;
  status?: Row['status'] | undefined;
  limit: number;
}

/** Newest first. */
export function listDeliveries(tx: Transaction, { webhook, status, limit }: DeliveryFilter): Promise<Delivery[]> {
  const { body: _, ...columns } = getTableColumns(deliveries);
  return tx.db
    .select(columns)
    .from(deliveries)
    .where(own(tx, webhook ? eq(deliveries.webhook, webhook) : undefined, status && eq(deliveries.status, status)))
    .orderBy(desc(deliveries.createdAt))
    .limit(limit);
}
