import { randomBytes } from 'node:crypto';
import type { Socket } from 'node:net';
import { drizzle, type NodePgDatabase } from 'drizzle-orm/node-postgres';
import type pg from 'pg';

export interface Prepared<Result> {
  execute(values: Record<string, unknown>): Promise<Result>;
}

/** One pooled connection. */
export interface Session {
  client: pg.PoolClient;
  db: NodePgDatabase;
  prepared: Map<number, Prepared<unknown>>;
  /** What this connection's prepared statements are named by, or null where names cannot be used. */
  namePrefix: string | null;
  /** Whether the connection has failed. */
  lost: boolean;
}

export async function startSession(client: pg.PoolClient): Promise<Session> {
  const session: Session = { client, db: drizzle({ client }), prepared: new Map(), namePrefix: null, lost: false };
  client.on('error', () => {
    session.lost = true;
  });
  // A pooler makes up the process id that it announces. Behind one, the next transaction may run on a backend
  // that never saw a named statement.
  const { rows } = await client.query<{ pid: number }>('select pg_backend_pid() as pid');
  if (rows[0]?.pid === Reflect.get(client, 'processID')) session.namePrefix = randomBytes(6).toString('hex');
  return session;
}

/** Holds back what is sent until this turn of the event loop ends, so that a pipeline goes out in one write. */
export function gather({ client }: Session): void {
  const stream = socketOf(client);
  if (stream.writableCorked > 0) return;
  stream.cork();
  setImmediate(() => stream.uncork());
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
