import { sql } from 'drizzle-orm';
import { sqlStatement } from '../connection/statement.ts';
import type { Transaction } from '../connection/transaction.ts';
import { messages } from '../schema/facts.ts';

const taken = sqlStatement<{ keys: string[] }, { key: string }>(
  (p) => sql`select key from unnest(${p.keys}::uuid[]) key,
    lateral (select from ${messages} where tenant = ${p.tenant} and idempotency_key = key limit 1) hit`,
);

/** Those of these idempotency keys that a message was stored under, however long ago. */
export async function messageKeysTaken(tx: Transaction, keys: string[]): Promise<Set<string>> {
  return new Set((await taken(tx, { keys })).map(({ key }) => key));
}
