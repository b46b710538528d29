import { iso } from '@vayl/memory';
import { and, eq, sql } from 'drizzle-orm';
import { sqlStatement } from './connection/statement.ts';
import type { Transaction } from './connection/transaction.ts';
import { budgets } from './schema/budgets.ts';

/** The first day of the UTC month that the request arrived in. */
const monthOf = (tx: Transaction): string => `${iso(tx.tenant.now).slice(0, 7)}-01`;

// A request that arrived just before the month turned must not turn it back.
const spend = sqlStatement<{ principal: string; month: string; budget: number }, object>(
  (p) => sql`insert into ${budgets} as b (tenant, principal, month, spent)
    select ${p.tenant}, ${p.principal}, ${p.month}, 1 where ${p.budget}::bigint > 0
    on conflict (tenant, principal) do update
    set spent = case when b.month < excluded.month then 1 else b.spent + 1 end, month = greatest(b.month, excluded.month)
    where b.month < excluded.month or b.spent < ${p.budget}
    returning spent`,
);

/** Counts one call, and resolves to whether the month's budget had room for it. The row lock makes it exact. */
export async function spendBudget(tx: Transaction, principal: string, budget: number): Promise<boolean> {
  return (await spend(tx, { principal, month: monthOf(tx), budget })).length > 0;
}

export async function budgetSpent(tx: Transaction, principal: string): Promise<number> {
  const [row] = await tx.db
    .select({ spent: budgets.spent })
    .from(budgets)
    .where(and(eq(budgets.tenant, tx.tenant.id), eq(budgets.principal, principal), eq(budgets.month, monthOf(tx))));
  return row?.spent ?? 0;
}
