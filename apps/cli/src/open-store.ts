import { join } from 'node:path';
import { type Database, masterKey, masterKeyFromFile, openDatabase, openEmbedded } from '@vayl/db';
import { shipped, worker } from './installation.ts';
import type { StorageSettings } from './settings/storage.ts';

export const masterKeyFile = (folder: string): string => join(folder, 'master.key');

/** Postgres if there is a URL, else the embedded store. Closing the database closes either. */
export async function openStore({
  url,
  folder,
  poolSize,
  deadlineMs,
  key,
  previousKey,
  encrypt,
}: StorageSettings): Promise<Database> {
  const embedded = url ? null : await openEmbedded({ folder, worker: worker('store') });
  try {
    const db = await openDatabase({
      connection: embedded
        ? // Waiting for a connection includes waiting for another process to create the store.
          { ...embedded.connection, max: 2, connectionTimeoutMillis: 120_000, idleTimeoutMillis: 0 }
        : { connectionString: url, max: poolSize, application_name: 'vayl' },
      deadlineMs: embedded ? undefined : deadlineMs,
      migrations: shipped('drizzle'),
      master: masterKey(key ?? (await masterKeyFromFile(masterKeyFile(folder))), previousKey),
      encrypt,
    });
    return { ...db, close: () => db.close().finally(() => embedded?.close()) };
  } catch (error) {
    await embedded?.close();
    throw error;
  }
}
