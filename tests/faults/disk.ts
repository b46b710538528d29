import { execFile } from 'node:child_process';
import { appendFile, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';

const exec = promisify(execFile);

/** A folder whose disk can be filled, as these processes see it. */
export interface Disk {
  kind: 'tmpfs' | 'file-size limit';
  folder: string;
  fill(pids: number[]): Promise<void>;
  free(pids: number[]): Promise<void>;
  remove(): Promise<void>;
}

/** A small file system of its own where one may be mounted, which takes root. Elsewhere, a limit on the size of files. */
export async function smallDisk(): Promise<Disk> {
  const folder = await mkdtemp(join(tmpdir(), 'vayl-faults-'));
  const remove = () => rm(folder, { recursive: true, force: true });
  try {
    await exec('mount', ['-t', 'tmpfs', '-o', 'size=256m', 'tmpfs', folder]);
  } catch {
    const limit = (bytes: string) => async (pids: number[]) => {
      for (const pid of pids) await exec('prlimit', [`--pid=${pid}`, `--fsize=${bytes}:`]);
    };
    return { kind: 'file-size limit', folder, fill: limit('0'), free: limit('unlimited'), remove };
  }

  const ballast = join(folder, 'ballast');
  return {
    kind: 'tmpfs',
    folder,
    async fill() {
      const block = Buffer.alloc(4 * 1024 * 1024);
      try {
        for (;;) await appendFile(ballast, block);
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== 'ENOSPC') throw error;
      }
    },
    free: () => rm(ballast),
    remove: () => exec('umount', [folder]).then(remove),
  };
}
