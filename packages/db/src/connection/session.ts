import { randomBytes } from 'node:crypto';
import type { Socket } from 'node:net';
import { drizzle, type NodePgDatabase } from 'drizzle-orm/node-postgres';
import type pg from 'pg';
import { type Batcher, createBatcher, type Outcome } from './batch.ts';

export interface Prepared<Result> {
  execute(values: Record<string, unknown>): Promise<Result>;
}

/** One pooled connection. */
export interface Session {
  /** For start-up, and for SQL of several statements. All else goes through `batcher`, which `db` uses. */
  client: pg.PoolClient;
  batcher: Batcher;
  db: NodePgDatabase;
  prepared: Map<number, Prepared<unknown>>;
  /** What this connection's prepared statements are named by, or null where names cannot be used. */
  namePrefix: string | null;
  /** Whether the connection has failed. */
  lost: boolean;
}

export async function startSession(client: pg.PoolClient): Promise<Session> {
  const batcher = createBatcher(client);
  const db = drizzle({ client: batcher as unknown as pg.Client });
  const session: Session = { client, batcher, db, prepared: new Map(), namePrefix: null, lost: false };
  client.on('error', () => {
    session.lost = true;
  });
  // A pooler makes up the process id that it announces. Behind one, the next transaction may run on a backend
  // that never saw a named statement.
  const { rows } = await client.query<{ pid: number }>('select pg_backend_pid() as pid');
  if (rows[0]?.pid === Reflect.get(client, 'processID')) session.namePrefix = randomBytes(6).toString('hex');
  return session;
}

/** The empty name is that of a statement which is parsed each time. */
export function statementName({ namePrefix }: Session, key: number | string): string {
  return namePrefix ? `${namePrefix}_${key}` : '';
}

/** Runs fixed SQL, which `key` names. */
export function prepared(session: Session, key: string, text: string, values?: unknown[]): Promise<Outcome> {
  return session.batcher.query({ name: statementName(session, key), text, rowMode: 'array' }, values);
}

export function socketOf(client: pg.PoolClient): Socket {
  return (client as unknown as pg.Client).connection.stream as Socket;
}

/** Lifts the connection's deadline for one step of a transaction that is slow by nature. */
export async function patiently<T>({ client }: Session, step: () => PromiseLike<T>): Promise<T> {
  const socket = socketOf(client);
  const { timeout } = socket;
  if (!timeout) return step();
  socket.setTimeout(0);
  try {
    return await step();
  } finally {
    socket.setTimeout(timeout);
  }
}
