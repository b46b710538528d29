import { sql } from 'drizzle-orm';
import { index, jsonb, primaryKey, text, uniqueIndex, uuid } from 'drizzle-orm/pg-core';
import { bytes, id, instant, tenant, tenantOnly, vayl } from './columns.ts';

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
    uniqueIndex('audit_by_seq').on(t.tenant, t.seq),
    index('audit_by_user').on(t.tenant, t.user, t.id).where(sql`user_id is not null`),
    tenantOnly(),
  ],
);
