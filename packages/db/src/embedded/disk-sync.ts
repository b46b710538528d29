import { closeSync, fdatasyncSync, fsyncSync, openSync, statSync } from 'node:fs';
import type { Extension } from '@electric-sql/pglite';

function syncDescriptor(descriptor: number, isFolder: boolean): void {
  if (!isFolder) fdatasyncSync(descriptor);
  // Windows has no way to sync a folder.
  else if (process.platform !== 'win32') fsyncSync(descriptor);
}

export function syncPath(path: string): void {
  const isFolder = statSync(path).isDirectory();
  const descriptor = openSync(path, isFolder ? 'r' : 'r+');
  try {
    syncDescriptor(descriptor, isFolder);
  } finally {
    closeSync(descriptor);
  }
}

interface NodeFileSystem {
  tryFSOperation(operation: () => void): void;
  stream_ops: { fsync?(stream: { nfd: number; node: { isFolder: boolean } }): number };
}

/** Emscripten's Node file system has no fsync, so Postgres's calls would succeed without reaching the disk. */
export const diskSync: Extension = {
  name: 'disk-sync',
  async setup(_db, options) {
    const install = ({ NODEFS }: { NODEFS: NodeFileSystem }) => {
      NODEFS.stream_ops.fsync = ({ nfd, node }) => {
        NODEFS.tryFSOperation(() => syncDescriptor(nfd, node.isFolder));
        return 0;
      };
    };
    return { emscriptenOpts: { ...options, preRun: [...options.preRun, install] } };
  },
};
