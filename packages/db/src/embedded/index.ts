import { mkdir } from 'node:fs/promises';
import { resolve } from 'node:path';
import type pg from 'pg';
import { ownerFinder } from './find-owner.ts';
import { StoreStream } from './stream.ts';

export interface EmbeddedOptions {
  folder: string;
  /** The bundled `store.worker.ts`. */
  worker: URL | string;
  /** How long a client may sit silent in a transaction while others wait. Applies while this process is the owner. */
  stallMs?: number;
}

export interface Embedded {
  connection: pg.ClientConfig;
  close(): Promise<void>;
}

/** Makes a folder reachable as a Postgres server. Each connection finds the process that owns it, or becomes it. */
export async function openEmbedded({ folder: given, worker, stallMs = 10_000 }: EmbeddedOptions): Promise<Embedded> {
  const folder = resolve(given);
  await mkdir(folder, { recursive: true, mode: 0o700 });

  const finder = ownerFinder(worker, { folder, stallMs });
  const streams = new Set<StoreStream>();
  return {
    connection: {
      // All stated, so that PG* variables meant for some other database have no effect.
      host: 'embedded',
      user: 'postgres',
      database: 'postgres',
      ssl: false,
      sslnegotiation: 'postgres',
      stream() {
        const stream = new StoreStream(finder.connect);
        streams.add(stream);
        return stream.once('close', () => streams.delete(stream));
      },
    },
    async close() {
      await finder.close();
      for (const stream of streams) stream.destroy();
    },
  };
}
