import type { NodePgDatabase } from 'drizzle-orm/node-postgres';
import type pg from 'pg';
import { sqlState, TenantDeleted, withoutParameters } from '../errors.ts';
import type { Tenant } from '../tenants.ts';
import type { Lane } from './fair-slots.ts';
import type { Pool } from './pool.ts';
import { gather, type Session } from './session.ts';

/** The only way to a tenant's rows. */
export interface Transaction {
  tenant: Tenant;
  session: Session;
  db: NodePgDatabase;
  /** Makes the commit depend on one statement that has been sent. */
  track(sent: Promise<unknown>): void;
  afterCommit(callback: () => void): void;
}

/** Lets a read's last query share the round trip of the commit. Await the result only after the transaction. */
export function withCommit<T>(tx: Transaction, started: Promise<T>): Promise<T> {
  tx.track(started);
  return started;
}

/** The work may run more than once, after a lost connection or a conflict, so it must have no other effects. */
export type RunTransaction = <T>(tenant: Tenant, work: (tx: Transaction) => Promise<T>, lane?: Lane) => Promise<T>;

// Every query is written for an index. A plan cached while a table was small must not scan it once it is large.
// Starting parallel workers takes longer than any of these queries.
const PLANNING =
  'set local plan_cache_mode = force_generic_plan; set local enable_seqscan = off; set local jit = off; ' +
  'set local max_parallel_workers_per_gather = 0';

/** Unique violation, serialisation failure and deadlock: another transaction got there first. */
const CONFLICTS = ['23505', '40001', '40P01'];
const ATTEMPTS = 3;
/** What each statement after a failed one gets. In a pipeline it may be seen before the failure itself. */
const ABORTED = '25P02';

/** With a tenant's id, the advisory lock that its writers share and its deletion takes for itself. */
export const TENANT_LOCK = 1;

/**
 * A writer enters its tenant only if that is neither being deleted nor gone; row-level security then refuses every
 * row. It takes two statements, because the second needs a snapshot from after the lock.
 */
const enterToWrite = (id: number): string =>
  `select set_config('vayl.tenant', '${id}', true) where pg_try_advisory_xact_lock_shared(${TENANT_LOCK}, ${id});
  select set_config('vayl.tenant', '', true) where not exists (select from vayl.tenants where id = ${id})`;

function checkEntered(results: pg.QueryResult[]): void {
  const [entered, gone] = results.slice(-2);
  if (entered?.rowCount === 0 || gone?.rowCount === 1) throw new TenantDeleted();
}

/** `setup` holds the `set local` statements that this database needs. Nothing relies on session state. */
export function transactions(pool: Pool, setup: string[], mode: 'read' | 'write'): RunTransaction {
  const begin =
    mode === 'read' ? 'begin isolation level repeatable read read only' : 'begin isolation level read committed';
  const preamble = [begin, ...setup, PLANNING].join('; ');

  return async (tenant, work, lane = tenant.id) => {
    const enter = mode === 'write' ? enterToWrite(tenant.id) : `set local vayl.tenant = ${tenant.id}`;
    for (let attempt = 1; ; attempt++) {
      let mayHaveCommitted = false;
      try {
        return await pool.use(
          (session) =>
            runOnce(session, tenant, `${preamble}; ${enter}`, work, (committing) => {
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
  begin: string,
  work: (tx: Transaction) => Promise<T>,
  report: (committing: boolean) => void,
): Promise<T> {
  const failures: unknown[] = [];
  const callbacks: (() => void)[] = [];
  const tx: Transaction = {
    tenant,
    session,
    db: session.db,
    track: (sent) => void sent.catch((error: unknown) => failures.push(withoutParameters(error))),
    afterCommit: (callback) => void callbacks.push(callback),
  };
  gather(session);
  const begun = session.client.query(begin);
  tx.track(begun.then((results) => checkEntered([results].flat())));
  try {
    const result = await work(tx);
    // A statement that failed before it was sent has not aborted the transaction, so its failure must be seen first.
    await new Promise((resolve) => process.nextTick(resolve));
    if (failures.length > 0) throw failures[0];
    report(true);
    gather(session);
    // COMMIT in an aborted transaction succeeds, with the tag ROLLBACK.
    const { command } = await session.client.query('commit');
    if (command !== 'COMMIT') throw new Error('the transaction was rolled back');
    for (const callback of callbacks) callback();
    return result;
  } catch (error) {
    await begun.catch((refusal: unknown) => {
      // A server that answers BEGIN with an error has run nothing after it.
      if (sqlState(refusal)) report(false);
    });
    await session.client.query('rollback').catch(() => {
      session.lost = true;
    });
    throw [...failures, withoutParameters(error)].find((failure) => sqlState(failure) !== ABORTED) ?? error;
  }
}
