import { type SQL, type SQLWrapper, sql } from 'drizzle-orm';
import type { Transaction } from '../connection/transaction.ts';
import type { Cipher } from '../keys/cipher.ts';
import { spaces } from '../schema/spaces.ts';
import { type OpenSpace, openSpace, spacesByIds, userHash } from '../spaces.ts';

/** The `user_id`s whose records a query may see, or null for the whole tenant. */
export type UserReach = readonly string[] | null;

export interface Listing {
  reach: UserReach;
  /** Only what happened at or after this instant. */
  since: number;
  limit: number;
}

export function userHashes(tx: Transaction, userIds: readonly string[]): SQL {
  return sql`${sql.param(userIds.map((userId) => userHash(tx.tenant, userId)))}::uuid[]`;
}

/** Holds a table to the tenant and the reach inside the query, so that a limit counts only rows that may be seen. */
export function within(tx: Transaction, table: { tenant: SQLWrapper; space: SQLWrapper }, reach: UserReach): SQL {
  const own = sql`${table.tenant} = ${tx.tenant.id}`;
  if (reach === null) return own;
  return sql`${own} and ${table.space} = any(array(
    select s.id from ${spaces} s where s.tenant = ${tx.tenant.id} and s.user_id = any(${userHashes(tx, reach)})))`;
}

export interface Owner {
  space: OpenSpace;
  cipher: Cipher;
}

/** Opens each of these spaces once. One that has been erased is left out. */
export async function ownersOf(tx: Transaction, ids: (string | null)[]): Promise<Map<string, Owner>> {
  const distinct = [...new Set(ids)].filter((id) => id !== null);
  const refs = distinct.length > 0 ? await spacesByIds(tx, distinct) : [];
  const owners = new Map<string, Owner>();
  await Promise.all(
    refs.map(async (ref) => {
      const space = openSpace(tx, ref);
      const state = await space.state;
      if (state) owners.set(ref.id, { space, cipher: state.cipher });
    }),
  );
  return owners;
}

/** Turns rows of any spaces into records, in order. Only these rows' keys are unwrapped. */
export async function openRows<Row extends { space: string }, Opened>(
  tx: Transaction,
  rows: Row[],
  open: (row: Row, owner: Owner) => Opened | undefined | Promise<Opened | undefined>,
): Promise<Opened[]> {
  const owners = await ownersOf(
    tx,
    rows.map((row) => row.space),
  );
  const opened = await Promise.all(
    rows.map((row) => {
      const owner = owners.get(row.space);
      return owner && open(row, owner);
    }),
  );
  return opened.filter((record) => record !== undefined);
}
