import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { constants, existsSync, openSync, renameSync, writeFileSync } from 'node:fs';
import { mkdir, readdir, rm } from 'node:fs/promises';
import { connect, type Server, type Socket } from 'node:net';
import { join } from 'node:path';
import { withAddress } from './address.ts';

/*
 * The lock is the folder `lock/owner`, holding the owner's listening socket under a name that is never used again.
 * A candidate listens in a folder of its own and renames that to `owner`, which the kernel allows only while `owner`
 * is missing or empty. A socket that refuses connections is dead for good, so anyone may delete it by name, however
 * late: the name cannot have come to mean a live one.
 */

const windows = process.platform === 'win32';

/** A connection to the live owner, if there is one. */
export async function connectToOwner(folder: string): Promise<Socket | undefined> {
  const owner = join(folder, 'lock', 'owner');
  for (const name of await namesIn(owner)) {
    const socket = await dial(owner, name);
    if (socket) return socket;
  }
  return undefined;
}

/**
 * Makes `server` the owner's socket, or returns false if another process has the folder.
 * The lock is held until the calling worker ends, however it ends.
 */
export async function claim(folder: string, server: Server): Promise<boolean> {
  const lock = join(folder, 'lock');
  const owner = join(lock, 'owner');
  await mkdir(lock, { recursive: true, mode: 0o700 });
  if (!takeFileLock(join(lock, 'held'))) return false;

  for (const name of await namesIn(owner)) {
    const live = await dial(owner, name);
    live?.destroy();
    if (live) return false;
    await rm(join(owner, name), { force: true });
  }

  const name = randomBytes(8).toString('hex');
  const candidate = join(lock, `candidate-${name}`);
  await mkdir(candidate, { mode: 0o700 });
  try {
    await withAddress(candidate, name, (address) => once(server.listen(address), 'listening'));
    if (windows) {
      // A pipe is not a file, so a file stands for it. Windows will not rename over an empty folder.
      writeFileSync(join(candidate, name), '');
      await rm(owner, { recursive: true, force: true });
    }
    renameSync(candidate, owner);
  } catch (error) {
    const lost = hasCode(error, 'ENOTEMPTY', 'EEXIST') || !existsSync(candidate);
    await rm(candidate, { recursive: true, force: true });
    if (lost) return false;
    throw error;
  }
  // An owner killed halfway through the sweep below may have emptied our folder, and an empty folder locks nothing.
  if (!existsSync(join(owner, name))) return false;

  for (const other of await namesIn(lock)) {
    // A live candidate may be writing there. It cleans up after itself when it loses.
    if (other.startsWith('candidate-')) await rm(join(lock, other), { recursive: true, force: true }).catch(() => {});
  }
  return true;
}

const EXCLUSIVE_OPEN: Partial<Record<NodeJS.Platform, number>> = {
  darwin: 0x20 | constants.O_NONBLOCK, // O_EXLOCK
  win32: 0x1000_0000, // UV_FS_O_EXLOCK
};

/**
 * On macOS a live socket with a full backlog refuses connections just as a dead one does, and on Windows the rename
 * is not atomic. Both can lock a file as they open it, which Linux cannot, so there only its holder runs for owner.
 */
function takeFileLock(path: string): boolean {
  const exclusive = EXCLUSIVE_OPEN[process.platform];
  if (exclusive === undefined) return true;
  try {
    // Node closes a worker's files when the worker ends.
    openSync(path, constants.O_RDWR | constants.O_CREAT | exclusive, 0o600);
    return true;
  } catch (error) {
    if (hasCode(error, 'EAGAIN', 'EBUSY')) return false;
    throw error;
  }
}

async function dial(owner: string, name: string): Promise<Socket | undefined> {
  try {
    return await withAddress(owner, name, async (address) => {
      // It may be reset before the caller has it, which the caller's first write then reports.
      const socket = connect(address).on('error', () => {});
      await once(socket, 'connect');
      return socket;
    });
  } catch (error) {
    if (hasCode(error, 'ECONNREFUSED', 'ECONNRESET', 'ENOENT', 'ENOTSOCK')) return undefined;
    throw error;
  }
}

async function namesIn(folder: string): Promise<string[]> {
  try {
    return await readdir(folder);
  } catch (error) {
    if (hasCode(error, 'ENOENT')) return [];
    throw error;
  }
}

function hasCode(error: unknown, ...codes: string[]): boolean {
  return codes.includes((error as NodeJS.ErrnoException).code ?? '');
}
