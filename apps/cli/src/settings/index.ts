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

/** The only place where the environment is read. Throws with the name of a bad setting. */
export function readSettings(env: Environment = process.env) {
  return {
    storage: storageSettings(env),
    chat: chatSettings(env),
    embedder: embedderSettings(env),
    memory: memorySettings(env),
    webhooks: webhookSettings(env),
    http: httpSettings(env),
    license: licenseSettings(env),
    limits: limitSettings(env),
    adminKey: adminKeySetting(env),
    signIn: signInSettings(env),
    local: localSettings(env),
    logs: logSettings(env),
  };
}

export type Settings = ReturnType<typeof readSettings>;
