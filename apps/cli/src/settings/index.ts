import { adminKeySetting } from './admin-key.ts';
import { httpSettings } from './http.ts';
import { licenseSettings } from './license.ts';
import { limitSettings } from './limits.ts';
import { localSettings } from './local.ts';
import { logSettings } from './logs.ts';
import { memorySettings } from './memory.ts';
import { chatSettings, embedderSettings } from './models.ts';
import { signInSettings } from './sign-in.ts';
import { storageSettings } from './storage.ts';
import type { Environment } from './variable.ts';
import { webhookSettings } from './webhooks.ts';

export const SETTING_GROUPS = {
  storage: storageSettings,
  chat: chatSettings,
  embedder: embedderSettings,
  memory: memorySettings,
  webhooks: webhookSettings,
  http: httpSettings,
  license: licenseSettings,
  limits: limitSettings,
  adminKey: adminKeySetting,
  signIn: signInSettings,
  local: localSettings,
  logs: logSettings,
};

export type Settings = { [Group in keyof typeof SETTING_GROUPS]: ReturnType<(typeof SETTING_GROUPS)[Group]> };

/** The only place where the environment is read. Throws with the name of a bad setting. */
export function readSettings(env: Environment = process.env): Settings {
  return Object.fromEntries(Object.entries(SETTING_GROUPS).map(([group, read]) => [group, read(env)])) as Settings;
}

/** The variables that these groups read, given these values. */
export function namesRead(groups: ((env: Environment) => unknown)[], env: Environment): string[] {
  const names = new Set<string>();
  const watched = new Proxy(env, {
    get(values, name: string) {
      names.add(name);
      return values[name];
    },
  });
  for (const read of groups) read(watched);
  return [...names];
}
