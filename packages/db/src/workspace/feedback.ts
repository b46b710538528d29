import type { Instant } from '@vayl/memory';
import { desc, eq } from 'drizzle-orm';
import type { Transaction } from '../connection/transaction.ts';
import { advanceCounter } from '../ids.ts';
import { feedback } from '../schema/workspace.ts';

export interface Feedback {
  id: number;
  principal: string;
  at: Instant;
  text: string;
}

const binding = (id: number): string => `feedback:${id}`;

export async function saveFeedback(tx: Transaction, principal: string, text: string): Promise<number> {
  const { id: tenant, keys, now: at } = tx.tenant;
  const id = await advanceCounter(tx, 'feedback');
  await tx.db.insert(feedback).values({ tenant, id, principal, at, body: keys.cipher.seal(text, binding(id)) });
  return id;
}

/** Newest first. */
export async function listFeedback(tx: Transaction, limit: number): Promise<Feedback[]> {
  const { id: tenant, keys } = tx.tenant;
  const rows = await tx.db
    .select()
    .from(feedback)
    .where(eq(feedback.tenant, tenant))
    .orderBy(desc(feedback.id))
    .limit(limit);
  return rows.map(({ id, principal, at, body }) => ({ id, principal, at, text: keys.cipher.open(body, binding(id)) }));
}
