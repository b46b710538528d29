import { type Instant, resolveSlot, type SlotIndex } from '@vayl/memory';
import { and, eq, gt, sql } from 'drizzle-orm';
import type { Transaction } from '../connection/transaction.ts';
import { tenants } from '../schema/control.ts';
import { spaces, users } from '../schema/spaces.ts';
import { type LockedSpace, lockKey, lockSpace, type SpaceRef, spacesByIds } from '../spaces.ts';
import type { Tenant } from '../tenants.ts';
import { factsUnder } from './facts.ts';
import { USER_DATA } from './kinds.ts';
import { findSubject } from './subject.ts';
import type { Age, UserData } from './user-data.ts';

/** What to erase, in keyed hashes: a whole user, one of their spaces, or one subject in it. */
export interface Target {
  user: string;
  space: string | null;
  subject: string | null;
}

/** Records removed or blanked, by kind. A kind that had none is left out. */
export type Counts = Record<string, number>;

export interface Erased {
  counts: Counts;
  /** Facts of other subjects that hold an erased value as their own. */
  mentions: number[];
  /** When the erasure had the user to itself. All that it erased was stored by then. */
  until: Instant;
}

export const subjectTarget = ({ keys }: Tenant, space: string, subject: string): string =>
  keys.uuid('subject', space, subject);

export function addCounts(total: Counts, more: Counts): Counts {
  for (const [name, count] of Object.entries(more)) if (count > 0) total[name] = (total[name] ?? 0) + count;
  return total;
}

async function eachKind(erase: (kind: UserData) => Promise<number> | undefined): Promise<Counts> {
  const counts: Counts = {};
  for (const kind of USER_DATA) addCounts(counts, { [kind.name]: (await erase(kind)) ?? 0 });
  return counts;
}

/** Waits for the user's writes under way, and turns away those whose request arrived before now. */
async function stopWrites(tx: Transaction, user: string): Promise<Instant> {
  await tx.db.execute(sql`select pg_advisory_xact_lock(${lockKey(user)}::bigint)`);
  const [bumped] = await tx.db
    .update(tenants)
    .set({ erasureEpoch: sql`${tenants.erasureEpoch} + 1` })
    .where(eq(tenants.id, tx.tenant.id))
    .returning({ epoch: tenants.erasureEpoch, now: sql`clock_timestamp()`.mapWith(tenants.createdAt) });
  const { epoch: erasedEpoch, now } = bumped as { epoch: number; now: Instant };
  await tx.db
    .insert(users)
    .values({ tenant: tx.tenant.id, id: user, erasedEpoch })
    .onConflictDoUpdate({ target: [users.tenant, users.id], set: { erasedEpoch } });
  return now;
}

/** Erasing brings nothing back, so unlike a write it need not give way to an erasure that came first. */
function lockToErase(tx: Transaction, ref: SpaceRef): LockedSpace {
  return lockSpace(tx.seeing({ ...tx.tenant, erasureEpoch: Number.POSITIVE_INFINITY }), ref);
}

export async function purgeSpace(tx: Transaction, ref: SpaceRef, age: Age): Promise<Counts> {
  const space = lockToErase(tx, ref);
  return (await space.state) ? eachKind((kind) => kind.eraseOlder(space, age)) : {};
}

export interface EraseOptions {
  /** The key that the target's subject is the hash of, which saves work. A replay has only the hash. */
  subject?: string;
  /** The time of the erasure that this one repeats. What was stored after it is spared. */
  replayedUntil?: Instant;
}

export async function erase(
  tx: Transaction,
  target: Target,
  slots: SlotIndex,
  { subject: name, replayedUntil }: EraseOptions = {},
): Promise<Erased> {
  const now = await stopWrites(tx, target.user);
  const until = replayedUntil ?? now;
  const ofUser = and(eq(spaces.tenant, tx.tenant.id), eq(spaces.user, target.user));
  const targeted = and(ofUser, target.space ? eq(spaces.id, target.space) : undefined);
  const ids = await tx.db.select({ id: spaces.id }).from(spaces).where(targeted);
  const erased: Erased = { counts: {}, mentions: [], until };

  for (const { id } of ids) {
    const [ref] = await spacesByIds(tx, [id]);
    if (!ref) continue;
    const space = lockToErase(tx, ref);
    const row = and(ofUser, eq(spaces.id, id));
    if (target.subject) {
      const isTarget = (key: string): boolean =>
        name === undefined ? subjectTarget(tx.tenant, id, key) === target.subject : key === name;
      // A fact may have been stored under an alias before its slot was declared.
      const isSubject = (subject: string, entity: string | null = null): boolean => {
        const declared = resolveSlot(subject, entity, slots).subject;
        return isTarget(subject) || (declared !== subject && isTarget(declared));
      };
      const likely = name === undefined ? [] : await factsUnder(space, name);
      const found = await findSubject(space, { isSubject, until }, likely);
      addCounts(erased.counts, await eachKind((kind) => kind.eraseSubject(space, found, slots)));
      erased.mentions = found.mentions;
    } else if (replayedUntil && (await tx.db.$count(spaces, and(row, gt(spaces.writtenAt, until)))) > 0) {
      addCounts(erased.counts, await purgeSpace(tx, ref, { before: until + 1, reach: 'stored' }));
    } else {
      addCounts(erased.counts, await eachKind((kind) => kind.eraseSpace(space)));
      await tx.db.delete(spaces).where(row);
    }
  }

  if (!target.space && (await tx.db.$count(spaces, ofUser)) === 0) {
    addCounts(erased.counts, await eachKind((kind) => kind.eraseUser?.(tx, target.user)));
    await tx.db
      .update(users)
      .set({ key: null })
      .where(and(eq(users.tenant, tx.tenant.id), eq(users.id, target.user)));
  }
  return erased;
}
