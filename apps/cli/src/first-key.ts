import { existsSync } from 'node:fs';
import { readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { countPrincipals, createSecretFile, findByApiKey } from '@vayl/db';
import { adoptAdminKey, type Runtime } from '@vayl/runtime';
import { callLocally } from './call-locally.ts';
import type { Settings } from './settings/index.ts';

export interface FirstKey {
  path: string;
  /** Set only by the start that made it. */
  key?: string;
}

/** Takes the admin key from the settings if they have one. Resolves to the embedded store's key file, if one works. */
export async function ensureFirstKey(runtime: Runtime, { adminKey, storage }: Settings): Promise<FirstKey | null> {
  if (!adminKey) return storage.url ? null : keyInFile(runtime, storage.folder);
  await adoptAdminKey(runtime.db, adminKey);
  if (!(await works(runtime, adminKey))) {
    runtime.log.warn('VAYL_ADMIN_KEY has been revoked or rotated out, and stays so. Unset it, or give it a new value.');
  }
  return null;
}

const works = async (runtime: Runtime, key: string): Promise<boolean> => (await findByApiKey(runtime.db, key)) !== null;

/** Gives a store with no principal an admin key, in a file beside it. */
async function keyInFile(runtime: Runtime, folder: string): Promise<FirstKey | null> {
  const path = join(folder, 'admin.key');
  if ((await countPrincipals(runtime.db)).all > 0) {
    return existsSync(path) && (await works(runtime, (await readFile(path, 'utf8')).trim())) ? { path } : null;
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
