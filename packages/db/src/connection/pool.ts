import type { Socket } from 'node:net';
import pg from 'pg';
import { DatabaseUnavailable, SetupError, sqlState, withoutParameters } from '../errors.ts';
import { createFairSlots, type FairSlots, type Lane } from './fair-slots.ts';
import { type Session, socketOf, startSession } from './session.ts';

/** Each process that gives up an embedded store dismisses its clients, so several in a row are ordinary. */
const ATTEMPTS = 12;
const DEFAULTS = { max: 10, connectionTimeoutMillis: 10_000, keepAlive: true };

export interface Loan {
  /** Whose share of the connections it counts against. */
  lane?: Lane | undefined;
  /** If the connection turns out to be dead the work runs again on another, unless this says that it may have taken effect. */
  repeatable?: (error: unknown) => boolean;
  /** Lifts the deadline, for work such as a migration that is slow by nature. */
  patient?: boolean;
}

export interface Pool {
  /** Lends a connection. */
  use<T>(work: (session: Session) => Promise<T>, loan?: Loan): Promise<T>;
  counts: FairSlots['counts'];
  close(): Promise<void>;
}

/** A lent connection that stays silent for `deadlineMs` is cut, since a hung server or a dropped route never says so. */
export function createPool(config: pg.PoolConfig, deadlineMs?: number): Pool {
  const settings = { ...DEFAULTS, ...config };
  const pool = new pg.Pool(settings);
  // The pool drops a connection that fails while idle. Without a listener the event would end the process.
  pool.on('error', () => {});
  const slots = createFairSlots('database connections', settings.max, settings.connectionTimeoutMillis);
  const sessions = new WeakMap<pg.PoolClient, Session>();
  const watched = new Set<Socket>();
  const silent = new WeakSet<Socket>();

  if (deadlineMs) {
    pool.on('connect', (client) => {
      const socket = socketOf(client);
      socket.setTimeout(deadlineMs).on('timeout', () => {
        if (!watched.has(socket)) return;
        silent.add(socket);
        socket.destroy();
      });
    });
  }

  async function lend<T>(work: (session: Session) => Promise<T>, { repeatable, patient }: Loan): Promise<T> {
    for (let attempt = 1; ; attempt++) {
      const client = await pool.connect().catch((error: unknown) => {
        throw error instanceof SetupError ? error : new DatabaseUnavailable(error);
      });
      const socket = socketOf(client);
      if (!patient) watched.add(socket);
      let session = sessions.get(client);
      let lost = false;
      try {
        session ??= await startSession(client);
        sessions.set(client, session);
        return await work(session);
      } catch (thrown) {
        const error = withoutParameters(thrown);
        lost = !session || session.lost || silent.has(socket) || endsConnection(error);
        if (silent.has(socket)) throw new DatabaseUnavailable({ message: `no answer in ${deadlineMs} ms` });
        if (!lost) throw outOfResources(error) ? new DatabaseUnavailable(error) : error;
        if (attempt === ATTEMPTS || repeatable?.(error) === false) throw new DatabaseUnavailable(error);
      } finally {
        watched.delete(socket);
        client.release(lost);
      }
    }
  }

  return {
    use: (work, loan = {}) => slots.run(loan.lane ?? 'control', () => lend(work, loan)),
    counts: slots.counts,
    close: () => pool.end(),
  };
}

/**
 * Class 08 is a connection exception, 57P a shutdown, and 25P03 a transaction that idled too long. 25006 is a server
 * that has become read-only: after a failover, a new connection may reach the new primary.
 */
function endsConnection(error: unknown): boolean {
  return /^(08|57P|25P03|25006)/.test(sqlState(error) ?? '');
}

/** Class 53 is a lack of disk or memory, and 58 an I/O error. A quota has no code, but comes from the storage manager. */
function outOfResources(error: unknown): boolean {
  return error instanceof pg.DatabaseError && (/^5[38]/.test(error.code ?? '') || error.file === 'md.c');
}
