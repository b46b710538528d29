import { existsSync } from 'node:fs';
import { readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { countPrincipals, createSecretFile } from '@vayl/db';
import type { Runtime } from '@vayl/runtime';
import { callLocally } from './call-locally.ts';

export interface FirstKey {
  path: string;
  /** Set only by the start that made it. */
  key?: string;
}

/** Gives an embedded store with no principal an admin key, in a file beside it. Null when no such file works. */
export async function ensureFirstKey(runtime: Runtime, folder: string): Promise<FirstKey | null> {
  const path = join(folder, 'admin.key');
  if ((await countPrincipals(runtime.db)).all > 0) {
    return existsSync(path) && (await runtime.authenticate((await readFile(path, 'utf8')).trim())) ? { path } : null;
  }
  const { outcome, text, data } = await callLocally(runtime, 'create_principal', {
    name: 'admin',
    role: 'admin',
    kind: 'human',
  });
  if (outcome !== 'ok') throw new Error(text);
  const { key } = data as { key: string };
  await rm(path, { force: true });
  await createSecretFile(path, `${key}\n`);
  return { path, key };
}
