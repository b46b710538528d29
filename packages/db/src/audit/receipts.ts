import { type Openings, type Payload, type Receipt, signReceipt } from '@vayl/ledger';
import type { Instant } from '@vayl/memory';
import { and, eq, gt, lt, type SQL, sql } from 'drizzle-orm';
import type { Transaction } from '../connection/transaction.ts';
import { advanceCounter } from '../ids.ts';
import type { Cipher } from '../keys/cipher.ts';
import { receipts } from '../schema/receipts.ts';
import { tally } from '../spaces.ts';
import { signerFor } from './head.ts';

export type ReceiptRow = typeof receipts.$inferSelect;
export type Series = ReceiptRow['series'];

/** Ids, keyed hashes and counts. Text goes into commitments. */
export type Claims = { type: Payload['type']; principal: string; user: string; space: string | null };

export const openingsBinding = ({ series, id }: Pick<ReceiptRow, 'series' | 'id'>): string => `${series}:${id}`;

/** Signs and stores a receipt. The transaction's audit entry must name the digest of its payload. */
export async function issueReceipt(
  tx: Transaction,
  claims: Claims,
  text?: { cipher: Cipher; parts: Record<string, unknown> },
): Promise<Receipt> {
  const { tenant } = tx;
  const series: Series = claims.type === 'decision' ? 'decisions' : 'receipts';
  const stamp = { id: await advanceCounter(tx, series), at: tenant.now };
  const receipt = signReceipt({ ...claims, ...stamp, tenant: tenant.name }, text?.parts ?? {}, signerFor(tenant));
  await tx.db.insert(receipts).values({
    tenant: tenant.id,
    series,
    ...stamp,
    user: claims.user,
    space: claims.space,
    payload: receipt.payload,
    signature: receipt.signature,
    openings: text?.cipher.seal(receipt.disclosed, openingsBinding({ series, id: stamp.id })),
  });
  // Marks the space as written, so that replaying an earlier erasure spares this text.
  if (text && claims.space)
    tally.send(tx, { id: claims.space, liveFacts: 0, liveTerms: 0, lastFact: 0, lastMessage: 0 });
  return receipt;
}

export function openingsOf(cipher: Cipher | undefined, row: ReceiptRow): Openings {
  return cipher && row.openings ? cipher.open(row.openings, openingsBinding(row)) : {};
}

export function inSeries(tx: Transaction, series: Series, ...conditions: (SQL | undefined)[]): SQL | undefined {
  return and(eq(receipts.tenant, tx.tenant.id), eq(receipts.series, series), ...conditions);
}

export async function findReceipt(tx: Transaction, series: Series, id: number): Promise<ReceiptRow | undefined> {
  return (
    await tx.db
      .select()
      .from(receipts)
      .where(inSeries(tx, series, eq(receipts.id, id)))
  )[0];
}

export function receiptsAfter(
  tx: Transaction,
  where: SQL | undefined,
  after: number,
  limit: number,
): Promise<ReceiptRow[]> {
  return tx.db
    .select()
    .from(receipts)
    .where(and(where, gt(receipts.id, after)))
    .orderBy(receipts.id)
    .limit(limit);
}

const isErasure = sql`${receipts.payload} ->> 'type' = 'erasure'`;

/** The tenant's erasure receipts, or one user's, oldest first. */
export async function erasureReceipts(
  tx: Transaction,
  after: number,
  limit: number,
  user?: string,
  space?: string,
): Promise<Receipt[]> {
  const where = inSeries(
    tx,
    'receipts',
    isErasure,
    user ? eq(receipts.user, user) : undefined,
    space ? eq(receipts.space, space) : undefined,
  );
  return (await receiptsAfter(tx, where, after, limit)).map(({ payload, signature }) => ({ payload, signature }));
}

/** Deletes the older part of a series, across the tenant. */
export async function purgeReceipts(tx: Transaction, series: Series, before: Instant): Promise<number> {
  return (await tx.db.delete(receipts).where(inSeries(tx, series, lt(receipts.at, before)))).rowCount ?? 0;
}
