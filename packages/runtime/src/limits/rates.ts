import type { Caller } from '../access/caller.ts';
import { tenantSetting } from '../tenant-setting.ts';

/** Calls in any 60 seconds; 0 is no limit. All but `tenant` count for each principal. */
export interface Rates {
  key: number;
  tenant: number;
  /** `ask_vayl`. */
  ask: number;
  /** Requests to the chat model, whichever tool makes them. */
  model: number;
  /** Workspace writes. */
  action: number;
}

export interface LimitSettings {
  rates: Rates;
  redisUrl: string | undefined;
  /** How many requests to the chat model, and to the embedder, a process has open at once. */
  modelSlots: number;
  embedderSlots: number;
}

/** What the operator has set for one tenant in place of the deployment's rates. */
export const tenantRates = tenantSetting<Partial<Rates>, Partial<Rates> | undefined>('rates', (stored) => stored);

const UNLIMITED: Rates = { key: 0, tenant: 0, ask: 0, model: 0, action: 0 };

export function ratesFor(caller: Caller, defaults: Rates): Rates {
  if (caller.credential === 'local') return UNLIMITED;
  const own = tenantRates.get(caller.tenant);
  return own ? { ...defaults, ...own } : defaults;
}
