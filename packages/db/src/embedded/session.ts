import { PGlite } from '@electric-sql/pglite';
import { vector } from '@electric-sql/pglite-pgvector';
import { diskSync } from './disk-sync.ts';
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
  // Start-up touches all of it, which costs time and memory.
  'shared_buffers=64MB',
  'min_wal_size=32MB',
  'max_wal_size=64MB',
  'random_page_cost=1.1',
  // ANALYZE holds up every client, so it reads a smaller sample.
  'default_statistics_target=30',
  // Postgres must notice runaway recursion before the WebAssembly stack runs out.
  'max_stack_depth=500kB',
  'log_min_messages=fatal',
];

/** PGlite's query API is not used here, so start-up can skip the catalogue query that prepares it. */
class WirePGlite extends PGlite {
  override async _initArrayTypes(): Promise<void> {}
}

export async function openSession(dataDir: string): Promise<Session> {
  let complaint: string | undefined;
  const db = new WirePGlite({
    dataDir,
    extensions: { vector, diskSync },
    startParams: [
      ...PGlite.defaultStartParams.filter((param) => param !== '-F'),
      ...SETTINGS.flatMap((setting) => ['-c', setting]),
    ],
    onStderr(line) {
      complaint ??= /(?:FATAL|PANIC): +(.*)/.exec(line)?.[1];
      return false;
    },
  });
  await db.waitReady.catch((cause) => {
    throw new Error(complaint ?? cause.message, { cause });
  });
  exitOnCrash(db);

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

/** The status with which PGlite unwinds after an ordinary SQL error. */
const SQL_ERROR = 100;

/**
 * PGlite swallows a FATAL, a PANIC or a trap and carries on with a broken Postgres. Ending the worker instead frees
 * the lock, and the next connection recovers from the write-ahead log.
 */
function exitOnCrash({ Module }: PGlite): void {
  for (const name of ['_PostgresMainLoopOnce', '_PostgresMainLongJmp'] as const) {
    const step = Module[name];
    Module[name] = () => {
      try {
        step();
      } catch (error) {
        if ((error as { status?: number }).status !== SQL_ERROR) process.exit(1);
        throw error;
      }
    };
  }
}
