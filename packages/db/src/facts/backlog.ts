import { sql } from 'drizzle-orm';
import { sqlStatement } from '../connection/statement.ts';
import type { Transaction } from '../connection/transaction.ts';
import { vectors } from '../schema/facts.ts';
import { modelNumber } from '../vectors.ts';

const COUNTED = 100_000;

const unembedded = sqlStatement<{ model: number }, { count: string }>((p) => {
  // An index serves `<` and `>`, but not `<>`.
  const side = (comparison: '<' | '>') =>
    sql`select from ${vectors} where tenant = ${p.tenant} and model ${sql.raw(comparison)} ${p.model}`;
  return sql`select count(*) from (${side('<')} union all ${side('>')} limit ${sql.raw(String(COUNTED))}) waiting`;
});

/** How many facts have no vector from this model, up to 100,000. */
export async function countUnembedded(tx: Transaction, model: string): Promise<number> {
  const [row] = await unembedded(tx, { model: modelNumber(model) });
  return Number(row?.count);
}
