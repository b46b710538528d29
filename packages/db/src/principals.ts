import { createHash, randomBytes } from 'node:crypto';
import type { Instant } from '@vayl/memory';
import { and, count, eq, isNull, like, type SQL, sql } from 'drizzle-orm';
import { type Params, statement } from './connection/statement.ts';
import type { Transaction } from './connection/transaction.ts';
import type { Database } from './database.ts';
import { apiKeys, principals, tenants } from './schema/control.ts';
import { openTenant, type Tenant, tenantColumns } from './tenants.ts';

export const API_KEY_PREFIX = 'vayl_sk_';

export type Role = 'admin' | 'member' | 'agent' | 'viewer' | 'auditor';

export interface Profile {
  name: string;
  role: Role;
  kind: string;
  /** The `user_id`s that it may touch, or null for all. */
  scopes: string[] | null;
  grants: string[];
  monthlyBudget: number | null;
}

export interface Principal extends Profile {
  id: string;
  createdAt: Instant;
  expiresAt: Instant | null;
  revokedAt: Instant | null;
}

const KEY_HOLDER = 'prin_';

const binding = (id: string): string => `principal:${id}`;
const hashOf = (key: string): Buffer => createHash('sha256').update(key).digest();
const unexpired = (at: typeof principals.expiresAt | typeof apiKeys.expiresAt): SQL =>
  sql`(${at} is null or ${at} > now())`;
const active = and(isNull(principals.revokedAt), unexpired(principals.expiresAt));
const own = (tx: Transaction, id: string): SQL | undefined =>
  and(eq(principals.tenant, tx.tenant.id), eq(principals.id, id));

function openPrincipal(
  tenant: Tenant,
  { id, profile, createdAt, expiresAt, revokedAt }: typeof principals.$inferSelect,
): Principal {
  return { ...tenant.keys.cipher.open<Profile>(profile, binding(id)), id, createdAt, expiresAt, revokedAt };
}

export function newApiKey(): string {
  return API_KEY_PREFIX + randomBytes(32).toString('base64url');
}

/** Only the key's hash is stored. */
export async function createPrincipal(
  tx: Transaction,
  profile: Profile,
  expiresAt: Instant | null,
  key: string,
): Promise<Principal> {
  const { id: tenant, keys, now: createdAt } = tx.tenant;
  const id = `${KEY_HOLDER}${randomBytes(8).toString('hex')}`;
  await tx.db
    .insert(principals)
    .values({ tenant, id, profile: keys.cipher.seal(profile, binding(id)), createdAt, expiresAt });
  await tx.db.insert(apiKeys).values({ hash: hashOf(key), tenant, principal: id });
  return { ...profile, id, createdAt, expiresAt, revokedAt: null };
}

const byKey = statement((db, p: Params<{ hash: Buffer }>) =>
  db
    .select({ tenant: tenantColumns, principal: principals })
    .from(apiKeys)
    .innerJoin(principals, and(eq(principals.tenant, apiKeys.tenant), eq(principals.id, apiKeys.principal)))
    .innerJoin(tenants, eq(tenants.id, apiKeys.tenant))
    .where(and(eq(apiKeys.hash, p.hash), unexpired(apiKeys.expiresAt), active)),
);

/** Asks the database every time, so a revoked key fails on its next request on every replica. */
export async function findByApiKey(
  db: Database,
  key: string,
): Promise<{ tenant: Tenant; principal: Principal } | null> {
  const [row] = await db.pool.use((session) => byKey(session, { hash: hashOf(key) }));
  if (!row) return null;
  const tenant = openTenant(db, row.tenant);
  return { tenant, principal: openPrincipal(tenant, row.principal) };
}

export async function listPrincipals(tx: Transaction): Promise<Principal[]> {
  const rows = await tx.db
    .select()
    .from(principals)
    .where(eq(principals.tenant, tx.tenant.id))
    .orderBy(principals.createdAt);
  return rows.map((row) => openPrincipal(tx.tenant, row));
}

export async function findTenantOfPrincipal(db: Database, id: string): Promise<Tenant | null> {
  const [row] = await db.pool.use((session) =>
    session.db
      .select(tenantColumns)
      .from(principals)
      .innerJoin(tenants, eq(tenants.id, principals.tenant))
      .where(eq(principals.id, id)),
  );
  return row ? openTenant(db, row) : null;
}

/** Resolves to whether the tenant has such a principal. */
export async function revokePrincipal(tx: Transaction, id: string, erase: boolean): Promise<boolean> {
  const { rowCount } = erase
    ? await tx.db.delete(principals).where(own(tx, id))
    : await tx.db
        .update(principals)
        .set({ revokedAt: sql`coalesce(${principals.revokedAt}, now())` })
        .where(own(tx, id));
  return rowCount === 1;
}

/** Across all tenants. */
export async function countPrincipals(db: Database): Promise<{ active: number; all: number }> {
  const [row] = await db.pool.use((session) =>
    session.db.select({ active: count(sql`case when ${active} then 1 end`), all: count() }).from(principals),
  );
  return row ?? { active: 0, all: 0 };
}

/** A seat is an active principal with an API key. With `lock`, no other transaction takes one until this one ends. */
export async function countSeats(
  tx: Transaction,
  { lock = false } = {},
): Promise<{ deployment: number; tenant: number }> {
  if (lock) await tx.db.execute(sql`select pg_advisory_xact_lock(hashtext('vayl seats'), 0)`);
  const [row] = await tx.db
    .select({ deployment: count(), tenant: count(sql`case when ${principals.tenant} = ${tx.tenant.id} then 1 end`) })
    .from(principals)
    .where(and(active, like(principals.id, `${KEY_HOLDER}%`)));
  return row ?? { deployment: 0, tenant: 0 };
}
