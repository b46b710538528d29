import { join } from 'node:path';
import {
  type Database,
  type DatabaseOptions,
  masterKey,
  masterKeyFromFile,
  openDatabase,
  openEmbedded,
} from '@vayl/db';
import { shipped, worker } from './installation.ts';
import type { StorageSettings } from './settings/storage.ts';

export const masterKeyFile = (folder: string): string => join(folder, 'master.key');

type Reached = Pick<DatabaseOptions, 'connection' | 'deadlineMs'> & { close(): Promise<void> };

/** How to connect: to Postgres if there is a URL, else to the embedded store. */
export async function reachStore({ url, folder, poolSize, deadlineMs }: StorageSettings): Promise<Reached> {
  if (url) {
    return {
      connection: { connectionString: url, max: poolSize, application_name: 'vayl' },
      deadlineMs,
      close: async () => {},
    };
  }
  const embedded = await openEmbedded({ folder, worker: worker('store') });
  // Waiting for a connection includes waiting for another process to create the store.
  const connection = { ...embedded.connection, max: 2, connectionTimeoutMillis: 120_000, idleTimeoutMillis: 0 };
  return { connection, close: () => embedded.close() };
}

/** Closing the database closes an embedded store too. */
export async function openStore(settings: StorageSettings): Promise<Database> {
  const { folder, key, previousKey, encrypt } = settings;
  const { close, ...reached } = await reachStore(settings);
  try {
    const db = await openDatabase({
      ...reached,
      migrations: shipped('drizzle'),
      master: masterKey(key ?? (await masterKeyFromFile(masterKeyFile(folder))), previousKey),
      encrypt,
    });
    return { ...db, close: () => db.close().finally(close) };
  } catch (error) {
    await close();
    throw error;
  }
}
