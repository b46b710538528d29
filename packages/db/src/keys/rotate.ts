import { rename } from 'node:fs/promises';
import { dirname } from 'node:path';
import { eq, sql } from 'drizzle-orm';
import type { Transaction } from '../connection/transaction.ts';
import type { Database } from '../database.ts';
import { syncPath } from '../embedded/disk-sync.ts';
import { SetupError } from '../errors.ts';
import { store, tenants } from '../schema/control.ts';
import { keysBinding, STALE_MASTER_KEY, type Tenant } from '../tenants.ts';
import { ensureKeyFile, nextKeyFile, readKeyFile } from './key-file.ts';
import { KEY_CHECK, type MasterKey, masterKey } from './master-key.ts';

/** Holds off other rotations, and the creation of tenants, until the transaction ends. */
async function lockKeyCheck(tx: Transaction): Promise<Buffer> {
  const [row] = await tx.db.select().from(store).for('update');
  return (row as { keyCheck: Buffer }).keyCheck;
}

/**
 * Puts the store under `next`. All of it moves in one transaction, so it is never under two keys. The keys that
 * encrypt and sign stay the same. Resolves to the number of tenants, or to null if it was under `next` already.
 */
export async function rotateMasterKey(tx: Transaction, held: MasterKey, next: Buffer): Promise<number | null> {
  const keyCheck = await lockKeyCheck(tx);
  const [from, to] = [held.inForce(keyCheck), masterKey(next)];
  if (to.inForce(keyCheck)) return null;
  if (!from) throw new SetupError(STALE_MASTER_KEY);
  // The old key may be destroyed as soon as this commits.
  await tx.db.execute(sql`set local synchronous_commit = on`);
  const rows = await tx.db.select().from(tenants);
  for (const { id, name, keys } of rows) {
    const secret = from.unwrap(keys, keysBinding(name));
    if (!secret)
      throw new SetupError(`The keys of tenant #${id} do not open with the master key. Nothing was changed.`);
    await tx.db
      .update(tenants)
      .set({ keys: to.wrap(secret, keysBinding(name)) })
      .where(eq(tenants.id, id));
  }
  await tx.db.update(store).set({ keyCheck: to.wrap(Buffer.alloc(0), KEY_CHECK) });
  return rows.length;
}

/** The key that is to replace a key file's. It is on disk before anything is wrapped by it, and a rerun finds it again. */
export async function stageNextKey(tx: Transaction, path: string): Promise<Buffer> {
  await lockKeyCheck(tx);
  return ensureKeyFile(nextKeyFile(path));
}

/** Once the store is under the staged key, and only then, that key takes the old one's place. */
export function promoteNextKey(db: Database, tenant: Tenant, path: string): Promise<void> {
  return db.write(tenant, async (tx) => {
    const keyCheck = await lockKeyCheck(tx);
    const staged = readKeyFile(nextKeyFile(path));
    if (!staged || !masterKey(staged).inForce(keyCheck)) return;
    await rename(nextKeyFile(path), path);
    syncPath(dirname(path));
  });
}
