import { sql } from 'drizzle-orm';
import { index, jsonb, primaryKey, text, uuid } from 'drizzle-orm/pg-core';
import { bytes, id, instant, tenantOnly, vayl } from './columns.ts';
import { owner } from './control.ts';
import { ofSpace } from './workspace.ts';

export const DELIVERY_STATUSES = ['pending', 'delivered', 'failed'] as const;

export interface Attempt {
  at: string;
  /** The receiver's HTTP status, or null if it gave none. */
  status: number | null;
  /** A fixed code such as `ECONNREFUSED`. Never text from the receiver. */
  error: string | null;
}

/** The queue of webhook events and, once they are settled, the log. Webhooks themselves are tenant settings. */
export const deliveries = vayl.table(
  'deliveries',
  {
    tenant: owner(),
    id: uuid('id').notNull(),
    webhook: text('webhook').notNull(),
    event: text('event').notNull(),
    /** Null for an event that belongs to no user. */
    space: uuid('space'),
    /** The facts that the payload quotes. */
    facts: id('facts').array().notNull(),
    status: text('status', { enum: DELIVERY_STATUSES }).notNull(),
    attempts: jsonb('attempts').$type<Attempt[]>().notNull(),
    createdAt: instant('created_at').notNull(),
    nextAt: instant('next_at'),
    /** Dropped on delivery. */
    body: bytes('body'),
  },
  (t) => [
    primaryKey({ columns: [t.tenant, t.id] }),
    index('deliveries_due').on(t.tenant, t.nextAt).where(sql`next_at is not null`),
    index('deliveries_by_time').on(t.tenant, t.createdAt),
    index('deliveries_by_space').on(t.tenant, t.space),
    ofSpace(t),
    tenantOnly(),
  ],
);
