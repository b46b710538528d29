import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { z } from 'zod';
import { namesRead, readSettings, SETTING_GROUPS } from '../settings/index.ts';
import { userFolders } from '../settings/storage.ts';
import type { Environment } from '../settings/variable.ts';
import { readText } from './files.ts';
import { json } from './json-file.ts';

/** The settings with which a client reaches Vayl. A client has neither this shell's variables nor its folder. */
export type Connection = Record<string, string>;

/** A URL can hold a password. */
export const isSecret = (name: string): boolean => /_KEY(_PREVIOUS)?$|_URL$|_ENDPOINT$|_LICENSE$/.test(name);

export const connectionFile = (name: string): string => resolve(userFolders.config, 'connections', name);

/** The settings in force that a stdio server reads, with every path absolute. */
export function localConnection(env: Environment): Connection {
  const { storage, embedder, local } = readSettings(env);
  if (local.authRequired) {
    throw new Error(
      'VAYL_AUTH_REQUIRED is on, so a local server would deny every call. Unset it, or connect with --url.',
    );
  }
  const { http, adminKey, signIn, ...groups } = SETTING_GROUPS;
  const schema = env.VAYL_SLOT_SCHEMA?.trim();
  return given({
    ...Object.fromEntries(namesRead(Object.values(groups), env).map((name) => [name, env[name]])),
    VAYL_DB: storage.url ? undefined : storage.folder,
    VAYL_MODELS: embedder.kind === 'local' ? resolve(embedder.folder) : undefined,
    VAYL_SLOT_SCHEMA: schema && existsSync(schema) ? resolve(schema) : schema,
  });
}

export function given(env: Environment): Connection {
  return Object.fromEntries(
    Object.entries(env).flatMap(([name, value]) => (value?.trim() ? [[name, value.trim()]] : [])),
  );
}

/** It stands in for the whole environment, so that a stray variable cannot lead to another store. Only a key may be lent. */
export function readConnection(name: string): Environment {
  const path = connectionFile(name);
  const saved = z.record(z.string(), z.string()).safeParse(savedIn(path));
  if (!saved.success) throw new Error(`${path} holds no connection. Run vayl connect on this machine to save one.`);
  return { VAYL_API_KEY: process.env.VAYL_API_KEY, ...saved.data };
}

function savedIn(path: string): unknown {
  try {
    return json.read(readText(path).trimStart());
  } catch (error) {
    throw new Error(`${path}: ${(error as Error).message}. Mend it, or run vayl connect again.`);
  }
}
