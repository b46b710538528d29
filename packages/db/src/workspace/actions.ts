import { and, desc, eq, type SQL, sql } from 'drizzle-orm';
import type { Transaction } from '../connection/transaction.ts';
import { advanceCounter } from '../ids.ts';
import type { Cipher } from '../keys/cipher.ts';
import { ACTION_STATUSES, actions } from '../schema/workspace.ts';
import type { LockedSpace, SpaceRef } from '../spaces.ts';
import { ownersOf, type UserReach, within } from './reach.ts';

export { ACTION_STATUSES };

type Row = typeof actions.$inferSelect;

export interface HeldAction extends Omit<Row, 'tenant' | 'space' | 'request' | 'body'> {
  /** Null for an action on the whole tenant. */
  ref: SpaceRef | null;
  args: Record<string, unknown>;
}

export interface ActionRequest extends Pick<HeldAction, 'tool' | 'requestedBy' | 'args'> {
  space: LockedSpace | null;
}

const binding = (id: number): string => `action:${id}`;
export const isWaitingAction = sql`${actions.status} = 'waiting'`;

/** Resolves to the action's id. The same request, repeated while it waits, is still one action. */
export async function holdAction(tx: Transaction, { space, args, ...given }: ActionRequest): Promise<number> {
  const { id: tenant, keys, now } = tx.tenant;
  const request = keys.uuid('action', given.requestedBy, given.tool, JSON.stringify(args));
  const [same] = await tx.db
    .select({ id: actions.id })
    .from(actions)
    .where(and(eq(actions.tenant, tenant), eq(actions.request, request), isWaitingAction));
  if (same) return same.id;
  const cipher = space ? (await space.ensure()).cipher : keys.cipher;
  const id = await advanceCounter(tx, 'action');
  await tx.db.insert(actions).values({
    ...given,
    tenant,
    id,
    request,
    space: space?.ref.id,
    status: 'waiting',
    requestedAt: now,
    body: cipher.seal(args, binding(id)),
  });
  return id;
}

export function openAction(cipher: Cipher, row: Row): Omit<HeldAction, 'ref'> {
  const { id, tool, status, requestedBy, requestedAt, decidedBy, decidedAt } = row;
  return { id, tool, status, requestedBy, requestedAt, decidedBy, decidedAt, args: cipher.open(row.body, binding(id)) };
}

async function list(tx: Transaction, reach: UserReach, which: SQL, limit: number): Promise<HeldAction[]> {
  const rows = await tx.db
    .select()
    .from(actions)
    .where(and(within(tx, actions, reach), which))
    .orderBy(desc(actions.id))
    .limit(limit);
  const owners = await ownersOf(
    tx,
    rows.map((row) => row.space),
  );
  return rows.flatMap((row): HeldAction[] => {
    if (row.space === null) return [{ ...openAction(tx.tenant.keys.cipher, row), ref: null }];
    const owner = owners.get(row.space);
    return owner ? [{ ...openAction(owner.cipher, row), ref: owner.space.ref }] : [];
  });
}

/** Newest first. A reach leaves out the actions on the whole tenant. */
export function listActions(tx: Transaction, reach: UserReach, status: Row['status'], limit: number) {
  return list(tx, reach, eq(actions.status, status), limit);
}

export async function findAction(tx: Transaction, reach: UserReach, id: number): Promise<HeldAction | undefined> {
  return (await list(tx, reach, eq(actions.id, id), 1))[0];
}

/** Resolves to false if the action no longer waits. Of several deciders at once, exactly one gets true. */
export async function settleAction(
  tx: Transaction,
  id: number,
  status: 'approved' | 'rejected',
  decidedBy: string,
): Promise<boolean> {
  const { rowCount } = await tx.db
    .update(actions)
    .set({ status, decidedBy, decidedAt: tx.tenant.now })
    .where(and(eq(actions.tenant, tx.tenant.id), eq(actions.id, id), isWaitingAction));
  return rowCount === 1;
}
