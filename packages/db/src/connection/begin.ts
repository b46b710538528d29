import pg from 'pg';
import { TenantDeleted } from '../errors.ts';
import { prepared, type Session } from './session.ts';

// Every query is written for an index. A plan cached while a table was small must not scan it once it is large.
// Starting parallel workers takes longer than any of these queries.
const PLANNING = {
  plan_cache_mode: 'force_generic_plan',
  enable_seqscan: 'off',
  jit: 'off',
  max_parallel_workers_per_gather: '0',
};

/** With a tenant's id, the advisory lock that its writers share and its deletion takes for itself. */
export const TENANT_LOCK = 1;

export type Mode = 'read' | 'write';
export type Begin = (session: Session, tenant: number) => Promise<unknown>;

/** Begins a transaction with these settings, which end with it, and enters the tenant. */
export function beginning(settings: Record<string, string>, mode: Mode): Begin {
  const set = Object.entries({ ...settings, ...PLANNING })
    .map(([name, value]) => `set_config('${name}', ${pg.escapeLiteral(value)}, true)`)
    .join(', ');
  const enter = `select ${set}, set_config('vayl.tenant', $1, true)`;
  if (mode === 'read') {
    return (session, tenant) =>
      Promise.all([
        prepared(session, 'begin_read', 'begin isolation level repeatable read read only'),
        prepared(session, 'enter_read', enter, [tenant]),
      ]);
  }
  // A writer enters its tenant only if that is neither being deleted nor gone; row-level security then refuses every
  // row. It takes two statements, because the second needs a snapshot from after the lock.
  const enterLocked = `select ${set}, set_config('vayl.tenant',
    case when pg_try_advisory_xact_lock_shared(${TENANT_LOCK}, $1) then $1::text else '' end, true)`;
  const leaveIfGone = `select set_config('vayl.tenant', '', true)
    where current_setting('vayl.tenant') = '' or not exists (select from vayl.tenants where id = $1)`;
  return async (session, tenant) => {
    const [, , left] = await Promise.all([
      prepared(session, 'begin_write', 'begin isolation level read committed'),
      prepared(session, 'enter_write', enterLocked, [tenant]),
      prepared(session, 'leave', leaveIfGone, [tenant]),
    ]);
    if (left.rowCount === 1) throw new TenantDeleted();
  };
}
