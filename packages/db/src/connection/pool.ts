import pg from 'pg';
import { DatabaseUnavailable, SetupError, sqlState, withoutParameters } from '../errors.ts';
import { type Session, startSession } from './session.ts';

/** Each process that gives up an embedded store dismisses its clients, so several in a row are ordinary. */
const ATTEMPTS = 12;
const CONNECT_TIMEOUT = 10_000;

export interface Pool {
  /**
   * Lends a connection. If it turns out to be dead the work runs again on another, unless `repeatable` says by
   * then that it may already have taken effect.
   */
  use<T>(work: (session: Session) => Promise<T>, repeatable?: (error: unknown) => boolean): Promise<T>;
  counts(): { total: number; idle: number; waiting: number };
  close(): Promise<void>;
}

export function createPool(config: pg.PoolConfig): Pool {
  const pool = new pg.Pool({ connectionTimeoutMillis: CONNECT_TIMEOUT, keepAlive: true, ...config, pipeline: true });
  // The pool drops a connection that fails while idle. Without a listener the event would end the process.
  pool.on('error', () => {});
  const sessions = new WeakMap<pg.PoolClient, Session>();

  return {
    async use(work, repeatable = () => true) {
      for (let attempt = 1; ; attempt++) {
        const client = await pool.connect().catch((error: unknown) => {
          throw error instanceof SetupError ? error : new DatabaseUnavailable(error);
        });
        let session = sessions.get(client);
        let lost = false;
        try {
          session ??= await startSession(client);
          sessions.set(client, session);
          return await work(session);
        } catch (thrown) {
          const error = withoutParameters(thrown);
          lost = !session || session.lost || endsConnection(error);
          if (!lost) throw error;
          if (attempt === ATTEMPTS || !repeatable(error)) throw new DatabaseUnavailable(error);
        } finally {
          client.release(lost);
        }
      }
    },
    counts: () => ({ total: pool.totalCount, idle: pool.idleCount, waiting: pool.waitingCount }),
    close: () => pool.end(),
  };
}

/** Class 08 is a connection exception, 57P a shutdown, and 25P03 a transaction that idled too long. */
function endsConnection(error: unknown): boolean {
  return /^(08|57P|25P03)/.test(sqlState(error) ?? '');
}
