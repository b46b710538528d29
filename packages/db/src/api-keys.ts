import { createHash, randomBytes } from 'node:crypto';
import type { Instant } from '@vayl/memory';
import { and, eq, not, sql } from 'drizzle-orm';
import { type Params, sqlStatement, statement } from './connection/statement.ts';
import type { Transaction } from './connection/transaction.ts';
import type { Database } from './database.ts';
import { advanceCounter } from './ids.ts';
import { activePrincipal, openPrincipal, type Principal, unexpired } from './principals.ts';
import { apiKeys, principals, tenants } from './schema/control.ts';
import { openTenant, type Tenant, tenantColumns } from './tenants.ts';

export const API_KEY_PREFIX = 'vayl_sk_';

/** A key's last use is written at most this often. */
const USE_PRECISION = 60_000;

export interface KeyRecord {
  principal: string;
  /** Set once a newer key has replaced it. */
  expiresAt: Instant | null;
  lastUsedAt: Instant | null;
}

const hashOf = (key: string): Buffer => createHash('sha256').update(key).digest();

export function newApiKey(): string {
  return API_KEY_PREFIX + randomBytes(32).toString('base64url');
}

/** Only the key's hash is stored. */
export async function addApiKey(tx: Transaction, principal: string, key: string): Promise<void> {
  await tx.db.insert(apiKeys).values({ hash: hashOf(key), tenant: tx.tenant.id, principal });
}

/** Ends the principal's keys at that instant. One that would end sooner is not prolonged. */
export async function retireApiKeys(tx: Transaction, principal: string, at: Instant): Promise<void> {
  const held = and(eq(apiKeys.tenant, tx.tenant.id), eq(apiKeys.principal, principal));
  const expiresAt = sql`least(${apiKeys.expiresAt}, ${sql.param(at, apiKeys.expiresAt)})`;
  await tx.db.update(apiKeys).set({ expiresAt }).where(held);
  await tx.db.delete(apiKeys).where(and(held, not(unexpired(apiKeys.expiresAt))));
}

/** True the first time that a key from outside is offered, and never again, even once its principal is erased. */
export async function isFirstOffer(tx: Transaction, key: string): Promise<boolean> {
  const hash = hashOf(key);
  if ((await advanceCounter(tx, `key:${hash.toString('hex')}`)) > 1) return false;
  return (await tx.db.$count(apiKeys, eq(apiKeys.hash, hash))) === 0;
}

/** The tenant's keys that have not been rotated out. */
export function listApiKeys(tx: Transaction): Promise<KeyRecord[]> {
  return tx.db
    .select({ principal: apiKeys.principal, expiresAt: apiKeys.expiresAt, lastUsedAt: apiKeys.lastUsedAt })
    .from(apiKeys)
    .where(and(eq(apiKeys.tenant, tx.tenant.id), unexpired(apiKeys.expiresAt)))
    .orderBy(apiKeys.expiresAt);
}

const byKey = statement((db, p: Params<{ hash: Buffer }>) =>
  db
    .select({ tenant: tenantColumns, principal: principals, lastUsedAt: apiKeys.lastUsedAt })
    .from(apiKeys)
    .innerJoin(principals, and(eq(principals.tenant, apiKeys.tenant), eq(principals.id, apiKeys.principal)))
    .innerJoin(tenants, eq(tenants.id, apiKeys.tenant))
    .where(and(eq(apiKeys.hash, p.hash), unexpired(apiKeys.expiresAt), activePrincipal)),
);

// A row that another request or an administrator holds is skipped, so that no request waits to be noted.
const noteUse = sqlStatement<{ hash: Buffer }>(
  (p) => sql`update ${apiKeys} set last_used_at = now()
    where hash = (select hash from ${apiKeys} where hash = ${p.hash} for no key update skip locked)`,
);

type Holder = { tenant: Tenant; principal: Principal };

/** Lookups that have not been sent yet, by store and key. */
const unsent = new WeakMap<Database['opened'], Map<string, Promise<Holder | null>>>();

/**
 * Requests with one key share a lookup only until it is sent. So each is answered by a query that began after it
 * arrived, and a revoked key fails on its next request on every replica.
 */
export function findByApiKey(db: Database, key: string): Promise<Holder | null> {
  const lookups = unsent.getOrInsertComputed(db.opened, () => new Map());
  const joined = lookups.get(key);
  if (joined) return joined;
  const close = (): void => void (lookups.get(key) === lookup && lookups.delete(key));
  const lookup: Promise<Holder | null> = lookUp(db, hashOf(key), close).finally(close);
  lookups.set(key, lookup);
  return lookup;
}

async function lookUp(db: Database, hash: Buffer, onSend: () => void): Promise<Holder | null> {
  const row = await db.pool.use(async (session) => {
    session.batcher.beforeSending(onSend);
    const [found] = await byKey(session, { hash });
    if (found && found.tenant.now - (found.lastUsedAt ?? 0) >= USE_PRECISION) await noteUse(session, { hash });
    return found;
  });
  if (!row) return null;
  const tenant = openTenant(db, row.tenant);
  return { tenant, principal: openPrincipal(tenant, row.principal) };
}
