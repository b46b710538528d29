import { type Database, spendBudget } from '@vayl/db';
import { type Instant, iso } from '@vayl/memory';
import type { Caller } from '../access/caller.ts';
import { Refusal } from '../refusal.ts';

/** Budgets run by the calendar month, in UTC. */
export function budgetRenewal(now: Instant): Instant {
  const date = new Date(now);
  return Date.UTC(date.getUTCFullYear(), date.getUTCMonth() + 1);
}

/** Takes one call from a caller's monthly budget, or refuses. The count is in the database, so replicas share it. */
export function createBudgets(db: Database): (caller: Caller, budget: number) => Promise<void> {
  // What is spent stays spent, so further calls are refused without a write.
  const exhausted = new Map<string, { budget: number; until: Instant }>();

  return async ({ id, tenant }, budget) => {
    const until = budgetRenewal(tenant.now);
    const known = exhausted.get(id);
    if (known?.budget !== budget || known.until !== until) {
      if (await db.write(tenant, (tx) => spendBudget(tx, id, budget))) return;
      exhausted.set(id, { budget, until });
    }
    throw new Refusal(
      'limited',
      `This key has spent its monthly budget of ${budget} calls. It renews on ${iso(until).slice(0, 10)}; until then an admin can issue another key.`,
      Math.ceil((until - tenant.now) / 1000),
    );
  };
}
