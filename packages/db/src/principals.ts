import { randomBytes } from 'node:crypto';
import type { Instant } from '@vayl/memory';
import { and, count, eq, inArray, isNull, like, type SQL, sql } from 'drizzle-orm';
import type { Transaction } from './connection/transaction.ts';
import type { Database } from './database.ts';
import { type apiKeys, principals, tenants } from './schema/control.ts';
import { openTenant, type Tenant, tenantColumns } from './tenants.ts';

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

export const unexpired = (at: typeof principals.expiresAt | typeof apiKeys.expiresAt): SQL =>
  sql`(${at} is null or ${at} > now())`;
export const activePrincipal = and(isNull(principals.revokedAt), unexpired(principals.expiresAt));
export const ownPrincipal = (tx: Transaction, id: string): SQL | undefined =>
  and(eq(principals.tenant, tx.tenant.id), eq(principals.id, id));

export function sealProfile(tenant: Tenant, id: string, profile: Profile): Buffer {
  return tenant.keys.cipher.seal(profile, binding(id));
}

export function openPrincipal(
  tenant: Tenant,
  { id, profile, createdAt, expiresAt, revokedAt }: typeof principals.$inferSelect,
): Principal {
  return { ...tenant.keys.cipher.open<Profile>(profile, binding(id)), id, createdAt, expiresAt, revokedAt };
}

/** A principal that is to hold an API key. */
export async function createPrincipal(
  tx: Transaction,
  profile: Profile,
  expiresAt: Instant | null,
): Promise<Principal> {
  const { id: tenant, now: createdAt } = tx.tenant;
  const id = KEY_HOLDER + randomBytes(8).toString('hex');
  await tx.db
    .insert(principals)
    .values({ tenant, id, profile: sealProfile(tx.tenant, id, profile), createdAt, expiresAt });
  return { ...profile, id, createdAt, expiresAt, revokedAt: null };
}

export async function listPrincipals(tx: Transaction): Promise<Principal[]> {
  const rows = await tx.db
    .select()
    .from(principals)
    .where(eq(principals.tenant, tx.tenant.id))
    .orderBy(principals.createdAt);
  return rows.map((row) => openPrincipal(tx.tenant, row));
}

/** Names by id. One that has been erased, or belongs to another tenant, is left out. */
export async function principalNames(tx: Transaction, ids: string[]): Promise<Map<string, string>> {
  const rows = await tx.db
    .select()
    .from(principals)
    .where(and(eq(principals.tenant, tx.tenant.id), inArray(principals.id, ids)));
  return new Map(rows.map((row) => [row.id, openPrincipal(tx.tenant, row).name]));
}

/** Nobody else can change it until the transaction ends. */
export async function lockPrincipal(tx: Transaction, id: string): Promise<Principal | null> {
  const [row] = await tx.db.select().from(principals).where(ownPrincipal(tx, id)).for('no key update');
  return row ? openPrincipal(tx.tenant, row) : null;
}

/** Whether it is neither revoked, expired nor erased. It cannot be revoked until the transaction ends. */
export async function isActivePrincipal(tx: Transaction, id: string): Promise<boolean> {
  const active = and(ownPrincipal(tx, id), activePrincipal);
  return (await tx.db.select({ id: principals.id }).from(principals).where(active).for('share')).length > 0;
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

export async function revokePrincipal(tx: Transaction, id: string): Promise<void> {
  await tx.db
    .update(principals)
    .set({ revokedAt: sql`coalesce(${principals.revokedAt}, now())` })
    .where(ownPrincipal(tx, id));
}

export async function erasePrincipal(tx: Transaction, id: string): Promise<void> {
  await tx.db.delete(principals).where(ownPrincipal(tx, id));
}

export async function setPrincipalExpiry(tx: Transaction, id: string, expiresAt: Instant): Promise<void> {
  await tx.db.update(principals).set({ expiresAt }).where(ownPrincipal(tx, id));
}

/** Across all tenants. */
export async function countPrincipals(db: Database): Promise<{ active: number; all: number }> {
  const [row] = await db.pool.use((session) =>
    session.db.select({ active: count(sql`case when ${activePrincipal} then 1 end`), all: count() }).from(principals),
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
    .where(and(activePrincipal, like(principals.id, `${KEY_HOLDER}%`)));
  return row ?? { deployment: 0, tenant: 0 };
}

/** Every tenant, or one, with how many of its principals are active. */
export function summariseTenants(db: Database, only?: number) {
  return db.pool.use((session) =>
    session.db
      .select({ id: tenants.id, name: tenants.name, createdAt: tenants.createdAt, active: count(principals.id) })
      .from(tenants)
      .leftJoin(principals, and(eq(principals.tenant, tenants.id), activePrincipal))
      .where(only === undefined ? undefined : eq(tenants.id, only))
      .groupBy(tenants.id)
      .orderBy(tenants.id),
  );
}
