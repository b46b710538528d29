import { sql } from 'drizzle-orm';
import { boolean, check, doublePrecision, foreignKey, index, integer, primaryKey, text } from 'drizzle-orm/pg-core';
import { bytes, id, instant, tenant, vayl } from './columns.ts';

// Control tables are read before a tenant is known, or across tenants. They have no row-level security and hold no memory.

/** One row: what was fixed when the store was created. */
export const store = vayl.table(
  'store',
  {
    only: boolean('singleton').primaryKey().default(true),
    encrypted: boolean('encrypted').notNull(),
    /** A known value wrapped by the master key, so that a wrong key stops start-up. */
    keyCheck: bytes('key_check').notNull(),
  },
  () => [check('store_one_row', sql`singleton`)],
);

export const tenants = vayl.table('tenants', {
  id: integer('id').primaryKey().generatedAlwaysAsIdentity(),
  name: text('name').notNull().unique(),
  /** The tenant's keys, wrapped by the master key. */
  keys: bytes('keys').notNull(),
  settings: bytes('settings'),
  /** Counts erasures, so that a write which began before one can tell. */
  erasureEpoch: id('erasure_epoch').notNull().default(0),
  createdAt: instant('created_at').notNull().default(sql`now()`),
});

export const owner = () => tenant().references(() => tenants.id, { onDelete: 'cascade' });

export const principals = vayl.table(
  'principals',
  {
    tenant: owner(),
    id: text('id').notNull(),
    /** Name, role, scopes and grants, sealed. */
    profile: bytes('profile').notNull(),
    createdAt: instant('created_at').notNull(),
    expiresAt: instant('expires_at'),
    revokedAt: instant('revoked_at'),
  },
  (t) => [primaryKey({ columns: [t.tenant, t.id] })],
);

export const apiKeys = vayl.table(
  'api_keys',
  {
    hash: bytes('hash').primaryKey(),
    tenant: tenant(),
    principal: text('principal').notNull(),
    expiresAt: instant('expires_at'),
    lastUsedAt: instant('last_used_at'),
  },
  (t) => [
    foreignKey({ columns: [t.tenant, t.principal], foreignColumns: [principals.tenant, principals.id] }).onDelete(
      'cascade',
    ),
    index('api_keys_by_principal').on(t.tenant, t.principal),
  ],
);

/** Counters by hour. The hour at the Unix epoch holds the all-time total. */
export const usage = vayl.table(
  'usage',
  {
    hour: instant('hour').notNull(),
    tenant: tenant(),
    name: text('name').notNull(),
    label: text('label').notNull(),
    value: doublePrecision('value').notNull(),
  },
  (t) => [primaryKey({ columns: [t.hour, t.tenant, t.name, t.label] })],
);
