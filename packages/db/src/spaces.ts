import { DEFAULT_POLICY, type Policy } from '@vayl/memory';
import { and, eq, type SQL, sql } from 'drizzle-orm';
import { type Params, sqlStatement, statement } from './connection/statement.ts';
import type { Transaction } from './connection/transaction.ts';
import { ErasedMeanwhile } from './errors.ts';
import type { Cipher } from './keys/cipher.ts';
import { spaces, users } from './schema/spaces.ts';
import type { Tenant } from './tenants.ts';

export interface SpaceName {
  userId: string;
  agentId: string;
  runId: string;
}

/** A space's names with their keyed hashes, which are all that its rows carry. */
export interface SpaceRef extends SpaceName {
  id: string;
  user: string;
}

export interface SpaceProfile extends SpaceName {
  policy: Policy;
}

type Tallies = Pick<typeof spaces.$inferSelect, 'liveFacts' | 'liveTerms' | 'lastFact' | 'lastMessage'>;

export interface SpaceState extends Tallies {
  cipher: Cipher;
  /** Most reads have no use for it, so it is decrypted on demand. */
  policy(): Policy;
}

/** A space inside a transaction. Queries need not wait for `state`, so they share its round trip. */
export interface OpenSpace {
  tx: Transaction;
  ref: SpaceRef;
  /** Null while nothing has been written to it. */
  state: Promise<SpaceState | null>;
}

/** A space that this transaction alone may write to. Queries that follow see all earlier writes. */
export interface LockedSpace extends OpenSpace {
  /** Its state, after creating it if need be. */
  ensure(): Promise<SpaceState>;
}

export function userHash(tenant: Tenant, userId: string): string {
  return tenant.keys.uuid('user', userId);
}

/** A call names its space more than once. A `Tenant` lives only as long as a request. */
const lastNamed = new WeakMap<Tenant, SpaceRef>();

export function spaceRef(tenant: Tenant, { userId, agentId, runId }: SpaceName): SpaceRef {
  const last = lastNamed.get(tenant);
  if (last?.userId === userId && last.agentId === agentId && last.runId === runId) return last;
  const id = tenant.keys.uuid('space', userId, agentId, runId);
  const ref = { userId, agentId, runId, id, user: userHash(tenant, userId) };
  lastNamed.set(tenant, ref);
  return ref;
}

const profileBinding = (space: string): string => `space:${space}`;

const load = statement((db, p: Params<{ user: string; id: string }>) =>
  db
    .select({
      key: users.key,
      erasedEpoch: users.erasedEpoch,
      space: {
        profile: spaces.profile,
        liveFacts: spaces.liveFacts,
        liveTerms: spaces.liveTerms,
        lastFact: spaces.lastFact,
        lastMessage: spaces.lastMessage,
      },
    })
    .from(users)
    .leftJoin(spaces, and(eq(spaces.tenant, users.tenant), eq(spaces.id, p.id)))
    .where(and(eq(users.tenant, p.tenant), eq(users.id, p.user))),
);

function open(tx: Transaction, ref: SpaceRef, writing: boolean): OpenSpace {
  const state = load(tx, ref).then(([row]) => {
    if (writing && row && row.erasedEpoch > tx.tenant.erasureEpoch) throw new ErasedMeanwhile();
    if (!row?.key || !row.space) return null;
    const { profile, ...tallies } = row.space;
    const cipher = tx.tenant.keys.userCipher(ref.user, row.key);
    return { ...tallies, cipher, policy: () => cipher.open<SpaceProfile>(profile, profileBinding(ref.id)).policy };
  });
  tx.track(state);
  return { tx, ref, state };
}

export function openSpace(tx: Transaction, ref: SpaceRef): OpenSpace {
  return open(tx, ref, false);
}

/** Advisory locks need no row, so they also cover a space's first write. */
export const lockKey = (uuid: string): string =>
  BigInt.asIntN(64, BigInt(`0x${uuid.slice(0, 18).replaceAll('-', '')}`)).toString();

// Writers share the user's lock, which erasure takes for itself.
const lock = sqlStatement<{ user: string; space: string }>(
  (p) => sql`select pg_advisory_xact_lock_shared(${p.user}::bigint), pg_advisory_xact_lock(${p.space}::bigint)`,
);

export function lockSpace(tx: Transaction, ref: SpaceRef): LockedSpace {
  lock.send(tx, { user: lockKey(ref.user), space: lockKey(ref.id) });
  const space: LockedSpace = {
    ...open(tx, ref, true),
    ensure() {
      const ensured = space.state.then((state) => state ?? create(tx, ref));
      space.state = ensured;
      return ensured;
    },
  };
  return space;
}

const claimUserKey = statement((db, p: Params<{ user: string; key: Buffer }>) =>
  db
    .insert(users)
    .values({ tenant: p.tenant, id: p.user, key: p.key })
    .onConflictDoUpdate({ target: [users.tenant, users.id], set: { key: sql`coalesce(${users.key}, excluded.key)` } })
    .returning({ key: users.key }),
);

const insertSpace = statement((db, p: Params<{ id: string; user: string; profile: Buffer; now: number }>) =>
  db.insert(spaces).values({ tenant: p.tenant, id: p.id, user: p.user, profile: p.profile, writtenAt: p.now }),
);

async function create(tx: Transaction, ref: SpaceRef): Promise<SpaceState> {
  const { keys, now } = tx.tenant;
  const offered = keys.newUserKey(ref.user);
  const [user] = await claimUserKey(tx, { user: ref.user, key: offered });
  const cipher = keys.userCipher(ref.user, user?.key ?? offered);
  insertSpace.send(tx, { ...ref, profile: sealProfile(cipher, ref, DEFAULT_POLICY), now });
  return { cipher, policy: () => DEFAULT_POLICY, liveFacts: 0, liveTerms: 0, lastFact: 0, lastMessage: 0 };
}

function sealProfile(cipher: Cipher, { id, userId, agentId, runId }: SpaceRef, policy: Policy): Buffer {
  return cipher.seal({ userId, agentId, runId, policy } satisfies SpaceProfile, profileBinding(id));
}

export async function savePolicy(space: LockedSpace, policy: Policy): Promise<void> {
  const { tx, ref } = space;
  const profile = sealProfile((await space.ensure()).cipher, ref, policy);
  await tx.db
    .update(spaces)
    .set({ profile })
    .where(and(eq(spaces.tenant, tx.tenant.id), eq(spaces.id, ref.id)));
}

/** Adds to the live tallies, and raises the last ids. */
export const tally = sqlStatement<Tallies & { id: string }>(
  (p) => sql`update ${spaces} set live_facts = live_facts + ${p.liveFacts}, live_terms = live_terms + ${p.liveTerms},
    last_fact = greatest(last_fact, ${p.lastFact}), last_message = greatest(last_message, ${p.lastMessage}), written_at = now()
    where tenant = ${p.tenant} and id = ${p.id}`,
);

async function spacesWhere(tx: Transaction, condition: SQL): Promise<SpaceRef[]> {
  const rows = await tx.db
    .select({ id: spaces.id, user: spaces.user, profile: spaces.profile, key: users.key })
    .from(spaces)
    .innerJoin(users, and(eq(users.tenant, spaces.tenant), eq(users.id, spaces.user)))
    .where(and(eq(spaces.tenant, tx.tenant.id), condition));
  return rows.flatMap(({ id, user, profile, key }) => {
    if (!key) return [];
    const { userId, agentId, runId } = tx.tenant.keys
      .userCipher(user, key)
      .open<SpaceProfile>(profile, profileBinding(id));
    return { id, user, userId, agentId, runId };
  });
}

/** The names behind these hashes. A space that has been erased is left out. */
export function spacesByIds(tx: Transaction, ids: string[]): Promise<SpaceRef[]> {
  return spacesWhere(tx, sql`${spaces.id} = any(${sql.param(ids)}::uuid[])`);
}

export function spacesOfUser(tx: Transaction, userId: string): Promise<SpaceRef[]> {
  return spacesWhere(tx, eq(spaces.user, userHash(tx.tenant, userId)));
}

/** One space of each of these hashed users, which is where a user's name is kept. */
export function oneSpaceOfEach(tx: Transaction, hashes: string[]): Promise<SpaceRef[]> {
  const picked = sql`select (select s.id from ${spaces} s where s.tenant = ${tx.tenant.id} and s.user_id = hash limit 1)
    from unnest(${sql.param(hashes)}::uuid[]) hash`;
  return spacesWhere(tx, sql`${spaces.id} = any(array(${picked}))`);
}
