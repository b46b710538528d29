import { budgetSpent } from '@vayl/db';
import { iso } from '@vayl/memory';
import type { Call } from '../pipeline/call.ts';
import { budgetRenewal } from './budget.ts';
import { type Rates, ratesFor } from './rates.ts';

export interface LimitsInForce {
  /** 0 is no limit. */
  per_minute: Rates;
  /** Null when the caller has none. `left` is what remains after this call. */
  monthly_budget: { calls: number; left: number; renews_at: string } | null;
}

/** The limits that apply to this caller. It opens a transaction of its own. */
export async function limitsInForce(call: Call): Promise<LimitsInForce> {
  const { id, monthlyBudget: calls } = call.caller;
  const per_minute = ratesFor(call.caller, call.services.limits.rates);
  if (calls === null) return { per_minute, monthly_budget: null };
  const left = Math.max(0, calls - (await call.read((tx) => budgetSpent(tx, id))));
  return { per_minute, monthly_budget: { calls, left, renews_at: iso(budgetRenewal(call.now)) } };
}
