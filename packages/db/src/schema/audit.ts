import { sql } from 'drizzle-orm';
import { index, jsonb, primaryKey, smallint, text, uuid } from 'drizzle-orm/pg-core';
import { bytes, id, instant, tenant, tenantOnly, vayl } from './columns.ts';
import { owner } from './control.ts';

/** Ids, counts and fixed codes. Never text that a caller supplied. */
export type AuditDetail = Record<string, string | number | boolean | null | number[] | string[]>;

export const audit = vayl.table(
  'audit',
  {
    tenant: tenant(),
    /** Starts with the time, so it sorts in order of arrival. */
    id: uuid('id').notNull(),
    at: instant('at').notNull(),
    action: text('action').notNull(),
    outcome: text('outcome').notNull(),
    principal: text('principal').notNull(),
    user: uuid('user_id'),
    space: uuid('space'),
    detail: jsonb('detail').$type<AuditDetail>().notNull(),
    mac: bytes('mac').notNull(),
    /** The entry's place in the tenant's Merkle tree, once it is sealed. */
    seq: id('seq'),
  },
  (t) => [
    primaryKey({ columns: [t.tenant, t.id] }),
    // Not unique: a forged row that claimed a place ahead would stall the sealer. Verification reports it instead.
    index('audit_by_seq').on(t.tenant, t.seq).where(sql`seq is not null`),
    index('audit_unsealed').on(t.tenant, t.id).where(sql`seq is null`),
    index('audit_by_user').on(t.tenant, t.user, t.id).where(sql`user_id is not null`),
    tenantOnly(),
  ],
);

/** The Merkle tree over the sealed entries. */
export const auditTiles = vayl.table(
  'audit_tiles',
  {
    tenant: owner(),
    level: smallint('level').notNull(),
    index: id('index').notNull(),
    hashes: bytes('hashes').notNull(),
  },
  (t) => [primaryKey({ columns: [t.tenant, t.level, t.index] }), tenantOnly()],
);

export const auditHeads = vayl.table(
  'audit_heads',
  {
    tenant: owner().primaryKey(),
    /** The latest signed checkpoint. */
    checkpoint: text('checkpoint').notNull(),
    /** Entries from before this time may have been purged. */
    purgedBefore: instant('purged_before'),
  },
  () => [tenantOnly()],
);
