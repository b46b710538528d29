import type { Payload } from '@vayl/ledger';
import { sql } from 'drizzle-orm';
import { index, jsonb, primaryKey, text, uuid } from 'drizzle-orm/pg-core';
import { bytes, id, instant, tenantOnly, vayl } from './columns.ts';
import { owner } from './control.ts';

/** Signed statements. They outlive the erasure of their user, with their text gone. */
export const receipts = vayl.table(
  'receipts',
  {
    tenant: owner(),
    /** Decisions are numbered by themselves; attestations and erasures share the other series. */
    series: text('series', { enum: ['decisions', 'receipts'] }).notNull(),
    id: id('id').notNull(),
    user: uuid('user_id').notNull(),
    /** Null for the erasure of a whole user. */
    space: uuid('space'),
    at: instant('at').notNull(),
    payload: jsonb('payload').$type<Payload>().notNull(),
    signature: text('signature').notNull(),
    /** The text and salts behind the payload's commitments, sealed. */
    openings: bytes('openings'),
  },
  (t) => [
    primaryKey({ columns: [t.tenant, t.series, t.id] }),
    index('receipts_by_user').on(t.tenant, t.user, t.series, t.id),
    index('receipts_with_text').on(t.tenant, t.space, t.series, t.id).where(sql`openings is not null`),
    tenantOnly(),
  ],
);
