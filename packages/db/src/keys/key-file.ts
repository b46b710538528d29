import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { link, mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';

/** Creates a 0600 file whole or not at all. Resolves to false when it already exists. */
export async function createSecretFile(path: string, content: string): Promise<boolean> {
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  const draft = `${path}.${randomBytes(6).toString('hex')}.tmp`;
  await writeFile(draft, content, { mode: 0o600, flush: true });
  try {
    await link(draft, path);
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EEXIST') return false;
    throw error;
  } finally {
    await rm(draft);
  }
}

/** The master key of an embedded store, made on first start. Processes that start together get the same one. */
export async function masterKeyFromFile(path: string): Promise<Buffer> {
  if (!existsSync(path)) await createSecretFile(path, `${randomBytes(32).toString('hex')}\n`);
  return Buffer.from((await readFile(path, 'utf8')).trim(), 'hex');
}
