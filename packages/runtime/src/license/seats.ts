import { countSeats, type Transaction } from '@vayl/db';
import type { Call } from '../pipeline/call.ts';
import { denied } from '../refusal.ts';

/** Refuses when every seat is taken. Otherwise one stays free for this transaction until it ends. */
export async function requireSeat({ services, now }: Call, tx: Transaction): Promise<void> {
  const { seats, edition } = services.license(now);
  if (seats === null || (await countSeats(tx, { lock: true })).deployment < seats) return;
  throw denied(
    `the seat limit of this deployment (${edition}) is reached. Revoke a principal, or install a licence with more seats.`,
  );
}
