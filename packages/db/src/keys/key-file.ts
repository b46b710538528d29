import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { link, mkdir, rm, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { syncPath } from '../embedded/disk-sync.ts';
import { SetupError } from '../errors.ts';
import type { HeldKeys } from './master-key.ts';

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

/** Where a key file's successor waits during a rotation. */
export const nextKeyFile = (path: string): string => `${path}.next`;

export function readKeyFile(path: string): Buffer | null {
  try {
    const hex = readFileSync(path, 'utf8').trim();
    if (!/^[0-9a-f]{64}$/i.test(hex)) throw new SetupError(`${path} must hold a master key of 64 hex digits.`);
    return Buffer.from(hex, 'hex');
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return null;
    throw error;
  }
}

/** The file's key, made if need be. Processes that ask together get the same one. */
export async function ensureKeyFile(path: string): Promise<Buffer> {
  if (!existsSync(path)) await createSecretFile(path, `${randomBytes(32).toString('hex')}\n`);
  syncPath(dirname(path));
  return readKeyFile(path) ?? ensureKeyFile(path);
}

/** The master key of an embedded store, made on first start. It is read afresh, so a rotation needs no restart. */
export async function masterKeyFromFile(path: string): Promise<HeldKeys> {
  const first = await ensureKeyFile(path);
  return () => {
    // In this order, a rename between the two reads cannot hide the new key.
    const next = readKeyFile(nextKeyFile(path));
    const current = readKeyFile(path) ?? first;
    return next ? [current, next] : [current];
  };
}
