import type { NodePgDatabase } from 'drizzle-orm/node-postgres';
import { sqlState, withoutParameters } from '../errors.ts';
import type { Tenant } from '../tenants.ts';
import type { Outcome } from './batch.ts';
import { type Begin, beginning, type Mode } from './begin.ts';
import type { Lane } from './fair-slots.ts';
import type { Pool } from './pool.ts';
import { prepared, type Session, statementName } from './session.ts';

interface Progress {
  session: Session;
  ended: boolean;
  failures: unknown[];
  callbacks: (() => void)[];
}

/** The only way to a tenant's rows. */
export class Transaction {
  readonly tenant: Tenant;
  readonly #progress: Progress;

  constructor(tenant: Tenant, progress: Progress) {
    this.tenant = tenant;
    this.#progress = progress;
  }

  /** When one branch of the work fails, the others run on, and the connection may by then be serving another tenant. */
  get session(): Session {
    if (this.#progress.ended) throw new Error('the transaction has ended');
    return this.#progress.session;
  }

  get db(): NodePgDatabase {
    return this.session.db;
  }

  /** Makes the commit depend on one statement that has been sent. */
  track(sent: Promise<unknown>): void {
    sent.catch((error: unknown) => this.#progress.failures.push(withoutParameters(error)));
  }

  afterCommit(callback: () => void): void {
    this.#progress.callbacks.push(callback);
  }

  /** The same transaction, with another view of its tenant. */
  seeing(tenant: Tenant): Transaction {
    return new Transaction(tenant, this.#progress);
  }
}

/** Lets a read's last query share the round trip of the commit. Await the result only after the transaction. */
export function withCommit<T>(tx: Transaction, started: Promise<T>): Promise<T> {
  tx.track(started);
  return started;
}

/** The work may run more than once, after a lost connection or a conflict, so it must have no other effects. */
export type RunTransaction = <T>(tenant: Tenant, work: (tx: Transaction) => Promise<T>, lane?: Lane) => Promise<T>;

/** Unique violation, serialisation failure and deadlock: another transaction got there first. */
const CONFLICTS = ['23505', '40001', '40P01'];
const ATTEMPTS = 3;
/** What each statement after a failed one gets. In a pipeline it may be seen before the failure itself. */
const ABORTED = '25P02';
/** A shutdown or a transaction that may not go on. Unlike a pooler's errors, these say exactly how far a batch got. */
const TURNED_AWAY = /^(57P|25)/;

/** `settings` are those that this database needs. Nothing relies on session state. */
export function transactions(pool: Pool, settings: Record<string, string>, mode: Mode): RunTransaction {
  const begin = beginning(settings, mode);

  return async (tenant, work, lane = tenant.id) => {
    for (let attempt = 1; ; attempt++) {
      let mayHaveCommitted = false;
      try {
        return await pool.use(
          (session) =>
            runOnce(session, tenant, { begin, mode }, work, (committing) => {
              mayHaveCommitted = committing && mode === 'write';
            }),
          { lane, repeatable: () => !mayHaveCommitted },
        );
      } catch (error) {
        if (attempt === ATTEMPTS || !CONFLICTS.includes(sqlState(error) ?? '')) throw error;
      }
    }
  };
}

async function runOnce<T>(
  session: Session,
  tenant: Tenant,
  { begin, mode }: { begin: Begin; mode: Mode },
  work: (tx: Transaction) => Promise<T>,
  report: (committing: boolean) => void,
): Promise<T> {
  const progress: Progress = { session, ended: false, failures: [], callbacks: [] };
  const { failures, callbacks } = progress;
  const tx = new Transaction(tenant, progress);
  const onSkipped = (error: unknown): void => {
    if (TURNED_AWAY.test(sqlState(error) ?? '')) report(false);
  };
  const commit = (): Promise<Outcome> =>
    session.batcher.query({ name: statementName(session, 'commit'), text: 'commit', onSkipped });
  const lose = (): void => {
    session.lost = true;
  };
  const end = async (): Promise<void> => {
    // Lets the statements that have been started reach the batcher.
    await new Promise((resolve) => process.nextTick(resolve));
    progress.ended = true;
  };
  tx.track(begin(session, tenant.id));
  try {
    const result = await work(tx);
    // A statement that failed before it was sent has not aborted the transaction, so its failure must be seen first.
    await end();
    if (failures.length > 0) throw failures[0];
    report(true);
    // A read that has all its answers need not wait. Its commit often leaves with the connection's next statements.
    if (mode === 'read' && session.batcher.idle()) commit().catch(lose);
    // COMMIT in an aborted transaction succeeds, with the tag ROLLBACK.
    else if ((await commit()).command !== 'COMMIT') throw new Error('the transaction was rolled back');
    for (const callback of callbacks) callback();
    return result;
  } catch (error) {
    await end();
    // In one batch with a statement that fails, the rollback would be skipped.
    if (!session.batcher.idle()) await prepared(session, 'nothing', 'select').catch(() => {});
    await prepared(session, 'rollback', 'rollback').catch(lose);
    throw [...failures, withoutParameters(error)].find((failure) => sqlState(failure) !== ABORTED) ?? error;
  }
}
