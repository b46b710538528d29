import { sql } from 'drizzle-orm';
import { sqlStatement } from '../connection/statement.ts';
import type { Transaction } from '../connection/transaction.ts';
import { facts, vectors } from '../schema/facts.ts';
import { type SpaceRef, spacesByIds } from '../spaces.ts';
import { modelNumber } from '../vectors.ts';

/** Facts of one space that a sweep has work on. */
export interface Due {
  space: SpaceRef;
  ids: number[];
}

type DueRow = { space: string; id: string };

async function bySpace(tx: Transaction, rows: DueRow[]): Promise<Due[]> {
  if (rows.length === 0) return [];
  const spaces = await spacesByIds(tx, [...new Set(rows.map((row) => row.space))]);
  return spaces.map((space) => ({
    space,
    ids: rows.filter((row) => row.space === space.id).map((row) => Number(row.id)),
  }));
}

const expired = sqlStatement<{ now: Date; limit: number }, DueRow>(
  (p) =>
    sql`select space, id from ${facts} where tenant = ${p.tenant} and live and expires_at <= ${p.now} limit ${p.limit}`,
);

/** Facts that have expired and are still marked live. */
export async function expiredFacts(tx: Transaction, limit: number): Promise<Due[]> {
  return bySpace(tx, await expired(tx, { now: new Date(tx.tenant.now), limit }));
}

/** With waits that double from two seconds, this many attempts span three days. */
const EMBEDDING_ATTEMPTS = 17;

const claim = sqlStatement<{ model: number; limit: number }, DueRow>((p) => {
  // An index serves `<` and `>`, but not `<>`.
  const due = (comparison: '<' | '>') => sql`select * from (
    select space, fact from ${vectors} where tenant = ${p.tenant} and model ${sql.raw(comparison)} ${p.model}
      and attempts < ${sql.raw(String(EMBEDDING_ATTEMPTS))} and (retry_at is null or retry_at <= now())
    limit ${p.limit} for update skip locked) due`;
  return sql`with claimed as materialized (${due('<')} union all ${due('>')} limit ${p.limit})
    update ${vectors} v set attempts = attempts + 1, retry_at = now() + interval '2 seconds' * 2 ^ attempts
    from claimed where v.tenant = ${p.tenant} and v.space = claimed.space and v.fact = claimed.fact
    returning v.space, v.fact as id`;
});

/** Takes facts that have no vector from this model. Each comes due again, later each time, until it gets one. */
export async function claimUnembedded(tx: Transaction, model: string, limit: number): Promise<Due[]> {
  return bySpace(tx, await claim(tx, { model: modelNumber(model), limit }));
}
