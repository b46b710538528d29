import { randomBytes } from 'node:crypto';
import type { Socket } from 'node:net';
import { drizzle, type NodePgDatabase } from 'drizzle-orm/node-postgres';
import type pg from 'pg';
import { type Batcher, createBatcher, type Outcome, type Query } from './batch.ts';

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

const PLANNED = /^\s*(select|with|insert|update|delete)\b/;
/** For each connection. Each plan takes some of the database's memory. */
const MOST_NAMED = 200;

export async function startSession(client: pg.PoolClient): Promise<Session> {
  const batcher = createBatcher(client);
  const keys = new Map<string, string>();
  // Planning takes longer than most queries, so those that are built afresh each time are named too, by their text.
  const named = (query: Query): Query => {
    if (query.name !== undefined || !PLANNED.test(query.text)) return query;
    if (!keys.has(query.text) && keys.size < MOST_NAMED) keys.set(query.text, `text_${keys.size}`);
    const key = keys.get(query.text);
    return key ? { ...query, name: statementName(session, key) } : query;
  };
  const driver: Pick<Batcher, 'query'> = { query: (query, values) => batcher.query(named(query), values) };
  const db = drizzle({ client: driver as unknown as pg.Client });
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
