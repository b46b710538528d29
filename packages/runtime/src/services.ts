import type { Database } from '@vayl/db';
import type { SlotIndex } from '@vayl/memory';
import type { ChatModel, Embedder, Reader } from '@vayl/models';
import type { Logger } from 'pino';
import type { License } from './license/license.ts';
import type { LimitSettings } from './limits/rates.ts';
import type { SignInSettings } from './sign-in/settings.ts';
import type { Network } from './webhooks/address-guard.ts';
import type { Manual } from './workspace/manual.ts';

/** How this deployment reconciles and recalls. */
export interface MemorySettings {
  slots: SlotIndex;
  trustedSources: ReadonlySet<string>;
  proposeOnlySources: ReadonlySet<string>;
  criticalCategories: string[];
  criticalBudget: number;
}

/** What tools and sweeps work with. */
export interface Services {
  db: Database;
  log: Logger;
  /** The chat model's reader if there is one, else the built-in reader. */
  reader: Reader;
  chat: ChatModel | null;
  embedder: Embedder | null;
  memory: MemorySettings;
  /** `webhookNetworks` are the private networks that webhooks may reach. */
  workspace: { manual: Manual; webhookNetworks: Network[] };
  license: License;
  limits: LimitSettings;
  signIn: SignInSettings | null;
}
