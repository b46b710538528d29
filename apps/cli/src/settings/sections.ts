import type { z } from 'zod';
import { ADMIN_KEY_VARIABLES } from './admin-key.ts';
import { HTTP_VARIABLES } from './http.ts';
import { LICENSE_VARIABLES } from './license.ts';
import { LIMIT_VARIABLES } from './limits.ts';
import { LOCAL_VARIABLES } from './local.ts';
import { LOG_VARIABLES } from './logs.ts';
import { MEMORY_VARIABLES } from './memory.ts';
import { CHAT_VARIABLES, EMBEDDER_VARIABLES, PROVIDER_VARIABLE, PROVIDERS, providerVariables } from './models.ts';
import { SIGN_IN_VARIABLES } from './sign-in.ts';
import { STORAGE_VARIABLES } from './storage.ts';
import { WEBHOOK_VARIABLES } from './webhooks.ts';

export interface SettingSection {
  title: string;
  /** The pages under docs/ that explain these settings. */
  pages: string[];
  variables: Record<string, z.ZodType>;
}

/** Every variable that is read, as the settings reference lists them. */
export const SETTING_SECTIONS: SettingSection[] = [
  { title: 'Storage', pages: ['embedded-store.md', 'deployment.md'], variables: STORAGE_VARIABLES },
  { title: 'Memory', pages: ['safety.md', 'recall.md'], variables: MEMORY_VARIABLES },
  {
    title: 'Chat model',
    pages: ['models.md'],
    variables: Object.assign({}, PROVIDER_VARIABLE, ...PROVIDERS.map(providerVariables), CHAT_VARIABLES),
  },
  { title: 'Embedder', pages: ['models.md'], variables: EMBEDDER_VARIABLES },
  { title: 'Stdio and commands', pages: ['clients.md'], variables: LOCAL_VARIABLES },
  { title: 'HTTP', pages: ['http.md'], variables: HTTP_VARIABLES },
  { title: 'First key and licence', pages: ['access.md'], variables: { ...ADMIN_KEY_VARIABLES, ...LICENSE_VARIABLES } },
  { title: 'Sign-in', pages: ['sign-in.md'], variables: SIGN_IN_VARIABLES },
  { title: 'Limits', pages: ['limits.md'], variables: LIMIT_VARIABLES },
  { title: 'Webhooks', pages: ['webhooks.md'], variables: WEBHOOK_VARIABLES },
  { title: 'Logs', pages: ['monitoring.md'], variables: LOG_VARIABLES },
];
