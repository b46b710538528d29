import {
  auditLocalAction,
  DEFAULT_TENANT,
  findOrCreateTenant,
  promoteNextKey,
  rotateMasterKey,
  stageNextKey,
} from '@vayl/db';
import { masterKeyFile, openStore } from '../open-store.ts';
import { readSettings } from '../settings/index.ts';

export async function rotateKey(): Promise<void> {
  const { storage } = readSettings();
  const { key, previousKey } = storage;
  if (key && (!previousKey || previousKey.equals(key))) {
    throw new Error(
      'set VAYL_KEY to the new master key (`openssl rand -hex 32`) and VAYL_KEY_PREVIOUS to the old one. Restart every server with both before you rotate.',
    );
  }
  const file = masterKeyFile(storage.folder);
  const db = await openStore(storage);
  try {
    const home = await findOrCreateTenant(db, DEFAULT_TENANT);
    const tenants = await db.write(home, async (tx) => {
      const tenants = await rotateMasterKey(tx, db.master, key ?? (await stageNextKey(tx, file)));
      if (tenants !== null) auditLocalAction(tx, 'rotate_key', { tenants });
      return tenants;
    });
    if (!key) await promoteNextKey(db, home, file);

    console.log(
      tenants === null
        ? 'The store is under the new master key already.'
        : `Rotated the master key of ${tenants} tenant(s).`,
    );
    console.log(
      key
        ? 'Remove VAYL_KEY_PREVIOUS from every server. Backups made before now still need the old key.'
        : `The new key is in ${file}. Running processes pick it up by themselves.`,
    );
  } finally {
    await db.close();
  }
}
