import { existsSync } from 'node:fs';
import { mkdir, readdir, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import { syncPath } from './disk-sync.ts';
import { dataFolder } from './location.ts';

/**
 * The folder of Postgres's files, made if need be. A half-made one cannot be opened, so it gets its name only when
 * it is whole and on disk. Call this only while holding the lock.
 */
export async function ensureDataFolder(folder: string): Promise<string> {
  const data = dataFolder(folder);
  if (existsSync(data)) return data;

  const draft = join(folder, 'postgres.new');
  await rm(draft, { recursive: true, force: true });
  await mkdir(draft, { mode: 0o700 });
  await (await PGlite.create(draft)).close();
  for (const entry of await readdir(draft, { recursive: true })) syncPath(join(draft, entry));
  syncPath(draft);
  await rename(draft, data);
  syncPath(folder);
  return data;
}
