import { mkdtempDisposable, symlink } from 'node:fs/promises';
import { join } from 'node:path';

/** macOS allows 103 bytes and Linux 107. */
const SOCKET_PATH_BYTES = 103;

/** Calls `use` with an address for the socket `name` in `folder`, good until `use` settles. */
export async function withAddress<T>(folder: string, name: string, use: (address: string) => Promise<T>): Promise<T> {
  if (process.platform === 'win32') return use(`\\\\.\\pipe\\vayl-${name}`);
  const path = join(folder, name);
  if (Buffer.byteLength(path) <= SOCKET_PATH_BYTES) return use(path);

  // The socket stays in its folder and is reached through a link. TMPDIR may be too long itself.
  await using shortcut = await mkdtempDisposable('/tmp/vayl-');
  await symlink(folder, join(shortcut.path, 'to'));
  return await use(join(shortcut.path, 'to', name));
}
