import { accessSync, constants, existsSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { embeddedExists, examineDatabase, masterKey, masterKeyFromFile } from '@vayl/db';
import { shipped } from '../installation.ts';
import { masterKeyFile, reachStore } from '../open-store.ts';
import type { StorageSettings } from '../settings/storage.ts';
import { advised, type Finding, fail, ok, warn } from './finding.ts';

export async function checkStore(settings: StorageSettings): Promise<Finding[]> {
  const { url, folder, key } = settings;
  try {
    if (!url && !embeddedExists(folder)) return [unborn(folder)];
    if (key) return await examine(settings);
    const file = masterKeyFile(folder);
    if (!existsSync(file)) {
      return [fail('master key', `${file} is missing. Restore it from a backup, or set VAYL_KEY to the store's key.`)];
    }
    const exposed = process.platform !== 'win32' && (statSync(file).mode & 0o077) !== 0;
    return [
      ...(await examine(settings)),
      ...(exposed ? [warn('master key', `Others can read ${file}. Give it mode 600.`)] : []),
    ];
  } catch (error) {
    const advice = url
      ? 'Check the host, port, database, user and password in VAYL_DATABASE_URL, and that Postgres is running.'
      : `Check that this user can write to ${folder}, or set VAYL_DB to another folder.`;
    return [fail('database', advised((error as Error).message, advice))];
  }
}

function unborn(folder: string): Finding {
  let parent = folder;
  while (!existsSync(parent) && parent !== dirname(parent)) parent = dirname(parent);
  accessSync(parent, constants.W_OK);
  return ok('database', `the embedded store will be created in ${folder} on first use`);
}

async function examine(settings: StorageSettings): Promise<Finding[]> {
  const { url, folder, key, previousKey, encrypt } = settings;
  const master = masterKey(key ?? (await masterKeyFromFile(masterKeyFile(folder))), previousKey);
  const { close, ...reached } = await reachStore(settings);
  const parts = await examineDatabase({ ...reached, migrations: shipped('drizzle'), master, encrypt }).finally(close);
  return parts.map(({ part, ok: sound, detail }) => {
    if (sound) return ok(part, part === 'database' && !url ? `${detail}, embedded in ${folder}` : detail);
    const wrongKey = detail.startsWith('The master key');
    return fail(
      part,
      wrongKey
        ? advised(detail, "Restore the store's own key; mid-rotation, put the old one in VAYL_KEY_PREVIOUS.")
        : detail,
    );
  });
}
