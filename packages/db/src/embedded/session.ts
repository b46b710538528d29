import { fdatasyncSync } from 'node:fs';
import { type Extension, PGlite } from '@electric-sql/pglite';
import { vector } from '@electric-sql/pglite-pgvector';
import { bodyOf, query, split, typeOf } from './wire.ts';

/** PGlite's one Postgres session. Calls block until Postgres is done. */
export interface Session {
  backendPid: number;
  /** Takes whole protocol messages and returns Postgres's reply. */
  send(request: Buffer): Buffer;
  /** Runs a statement of our own and returns the first column as text. */
  column(sql: string): string[];
  close(): Promise<void>;
}

const SETTINGS = [
  // PGlite's fdatasync does nothing. Its fsync can be made to.
  'wal_sync_method=fsync',
  'min_wal_size=32MB',
  'max_wal_size=64MB',
  'random_page_cost=1.1',
  'log_min_messages=fatal',
];

export async function openSession(dataDir: string): Promise<Session> {
  const db = await PGlite.create({
    dataDir,
    extensions: { vector, syncToDisk },
    startParams: [
      ...PGlite.defaultStartParams.filter((param) => param !== '-F'),
      ...SETTINGS.flatMap((setting) => ['-c', setting]),
    ],
  });

  function send(request: Buffer): Buffer {
    const chunks: Buffer[] = [];
    // This does all its work before it returns, and unlike execProtocolRawSync it does not parse the reply.
    void db.execProtocolRawStream(request, { syncToFs: false, onRawData: (data) => chunks.push(Buffer.from(data)) });
    return Buffer.concat(chunks);
  }

  function column(sql: string): string[] {
    const rows = split(send(query(sql))).messages.filter((message) => typeOf(message) === 'D');
    // A row starts with a 2-byte column count and the first value's 4-byte length.
    return rows.map(bodyOf).map((row) => row.toString('utf8', 6, 6 + row.readInt32BE(2)));
  }

  return { backendPid: Number(column('select pg_backend_pid()')[0]), send, column, close: () => db.close() };
}

interface NodeFileSystem {
  tryFSOperation(operation: () => void): void;
  stream_ops: { fsync?(stream: { nfd: number }): number };
}

/** Emscripten's Node file system has no fsync, so Postgres's calls would succeed without reaching the disk. */
const syncToDisk: Extension = {
  name: 'sync-to-disk',
  async setup(_db, options) {
    const install = ({ NODEFS }: { NODEFS: NodeFileSystem }) => {
      NODEFS.stream_ops.fsync = ({ nfd }) => {
        NODEFS.tryFSOperation(() => fdatasyncSync(nfd));
        return 0;
      };
    };
    return { emscriptenOpts: { ...options, preRun: [...options.preRun, install] } };
  },
};
