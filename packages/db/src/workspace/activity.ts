import type { Instant } from '@vayl/memory';
import { type SQL, sql } from 'drizzle-orm';
import { firstIdAt } from '../audit/list.ts';
import type { Transaction } from '../connection/transaction.ts';
import { audit } from '../schema/audit.ts';
import { usage } from '../schema/control.ts';
import type { Count } from '../usage.ts';
import { userHashes } from './reach.ts';

/** From a whole hour, up to but not including `until`, in steps of whole hours. */
export interface Window {
  since: Instant;
  until: Instant;
  step: number;
}

/** `bucket` counts steps from the start of the window. */
export type Activity = Count & { bucket: number };

async function inBuckets(tx: Transaction, { since, step }: Window, counts: SQL): Promise<Activity[]> {
  const { rows } = await tx.db.execute<{ [Name in keyof Activity]: Activity[Name] }>(sql`
    select floor((extract(epoch from at) * 1000 - ${since}) / ${step})::integer as bucket, name, label,
      sum(value)::float8 as value
    from (${counts}) counts group by 1, 2, 3`);
  return rows;
}

/** The tenant's counters. Their key leads with the hour, so each hour is looked up rather than scanned. */
export function tenantActivity(tx: Transaction, window: Window): Promise<Activity[]> {
  return inBuckets(
    tx,
    window,
    sql`select hour as at, name, label, value from ${usage} where tenant = ${tx.tenant.id} and hour = any(array(
      select generate_series(${new Date(window.since)}::timestamptz, ${new Date(window.until - 1)}, '1 hour')))`,
  );
}

/** The same counts for some users alone, from their audit entries. Those hold no latency and no tokens. */
export function userActivity(tx: Transaction, window: Window, userIds: readonly string[]): Promise<Activity[]> {
  return inBuckets(
    tx,
    window,
    sql`select at, counted.*, 1 as value from ${audit}, lateral (
        select 'calls', case when outcome = 'ok' then action else coalesce(detail ->> 'tool', action) end
        union all select 'errors', action where outcome = 'failed'
        union all select 'unanswered', action where detail ->> 'unanswered' = 'true'
        union all select 'action', jsonb_array_elements_text(detail -> 'actions')
      ) counted (name, label)
      where tenant = ${tx.tenant.id} and user_id = any(${userHashes(tx, userIds)})
        and id >= ${firstIdAt(window.since)}::uuid and id < ${firstIdAt(window.until)}::uuid`,
  );
}
