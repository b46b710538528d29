import type { Database } from '@vayl/db';
import type { Logger } from 'pino';
import type { Caller } from '../access/caller.ts';
import { Refusal } from '../refusal.ts';
import type { Tool } from '../tool.ts';
import { createBudgets } from './budget.ts';
import { type LimitSettings, type Rates, ratesFor } from './rates.ts';
import { createWindows, type Windows } from './windows.ts';

const COUNTS: Record<keyof Rates, string> = {
  key: 'calls a minute for each key',
  tenant: 'calls a minute for the whole tenant',
  ask: 'ask_vayl calls a minute for each key',
  model: 'model calls a minute for each key',
  action: 'workspace writes a minute for each key',
};

/** `admit` and `spend` reject with a `limited` refusal, and return nothing to wait for when no limit applies. */
export interface Limiter {
  windows: Windows;
  admit(caller: Caller, rates: (keyof Rates)[]): Promise<void> | undefined;
  spend(caller: Caller): Promise<void> | undefined;
}

export function ratesOfTool({ name, set, effect }: Tool): (keyof Rates)[] {
  if (name === 'ask_vayl') return ['key', 'tenant', 'ask'];
  return set === 'workspace' && effect !== 'read' ? ['key', 'tenant', 'action'] : ['key', 'tenant'];
}

export function createLimiter(db: Database, settings: LimitSettings, log: Logger): Limiter {
  const windows = createWindows(settings.redisUrl, log);
  const spend = createBudgets(db);

  async function count(caller: Caller, rates: Rates, names: (keyof Rates)[]): Promise<void> {
    const rules = names.map((name) => {
      const key = `${name}:${caller.tenant.id}${name === 'tenant' ? '' : `:${caller.id}`}`;
      return { name, key, limit: rates[name] };
    });
    const full = await windows.admit(rules);
    if (!full) return;
    const { rule, retryAfter } = full;
    const text = `Rate limit reached: ${rule.limit} ${COUNTS[rule.name]}. Retry in ${retryAfter} s.`;
    throw new Refusal('limited', text, retryAfter);
  }

  return {
    windows,
    admit(caller, names) {
      const rates = ratesFor(caller, settings.rates);
      const set = names.filter((name) => rates[name] > 0);
      return set.length > 0 ? count(caller, rates, set) : undefined;
    },
    spend: (caller) => (caller.monthlyBudget === null ? undefined : spend(caller, caller.monthlyBudget)),
  };
}
