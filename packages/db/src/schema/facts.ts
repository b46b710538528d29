import { type FlagReason, KINDS, STATUSES } from '@vayl/memory';
import { sql } from 'drizzle-orm';
import {
  boolean,
  check,
  customType,
  index,
  integer,
  primaryKey,
  smallint,
  text,
  uniqueIndex,
  uuid,
} from 'drizzle-orm/pg-core';
import { bytes, hash, id, instant, tenant, tenantOnly, vayl } from './columns.ts';

// These tables take every write, so they have no foreign keys: each check would lock a parent row. Erasure deletes by space.

// An index leads with the column that sets it apart, not with the tenant. The planner takes a space to be small, so it
// would see any index that begins (tenant, space) as good enough, and then read a large space whole to find one id.
// For the same reason, a query that is meant for one of these indexes asks for an order that only that index gives.

const space = () => uuid('space').notNull();

export const messages = vayl.table(
  'messages',
  {
    tenant: tenant(),
    space: space(),
    id: id('id').notNull(),
    conversation: hash('conversation'),
    principal: text('principal').notNull(),
    observedAt: instant('observed_at').notNull(),
    createdAt: instant('created_at').notNull(),
    /** Every fact that the message made, met or retired, or that its result quotes. */
    facts: id('facts').array().notNull(),
    /** Keyed hashes of the idempotency key and of the arguments that came with it. */
    idempotencyKey: uuid('idempotency_key'),
    request: uuid('request'),
    body: bytes('body').notNull(),
  },
  (t) => [
    primaryKey({ columns: [t.tenant, t.space, t.id] }),
    uniqueIndex('messages_by_idempotency_key').on(t.tenant, t.idempotencyKey).where(sql`idempotency_key is not null`),
    index('messages_by_conversation').on(t.tenant, t.conversation, t.space, t.id).where(sql`conversation is not null`),
    tenantOnly(),
  ],
);

export const facts = vayl.table(
  'facts',
  {
    tenant: tenant(),
    space: space(),
    id: id('id').notNull(),
    subject: hash('subject').notNull(),
    scope: hash('scope').notNull(),
    /** Value and entity are hashed alike, so one fact's value joins the next one's entity. */
    value: hash('value').notNull(),
    entity: hash('entity'),
    conversation: hash('conversation'),
    kind: text('kind', { enum: KINDS }).notNull(),
    status: text('status', { enum: STATUSES }).notNull(),
    flag: text('flag').$type<FlagReason>(),
    list: boolean('list').notNull(),
    removal: boolean('removal').notNull(),
    /** Active or flagged. Indexes are divided by it, so that history costs current work nothing. */
    live: boolean('live').notNull(),
    messageId: id('message_id').notNull(),
    replaces: id('replaces').array().notNull(),
    validFrom: instant('valid_from').notNull(),
    validTo: instant('valid_to'),
    expiresAt: instant('expires_at'),
    observedAt: instant('observed_at').notNull(),
    learnedAt: instant('learned_at').notNull(),
    retiredAt: instant('retired_at'),
    /** The tokens that it has postings under. */
    tokens: hash('tokens').array().notNull(),
    body: bytes('body').notNull(),
  },
  (t) => [
    primaryKey({ columns: [t.tenant, t.space, t.id] }),
    uniqueIndex('facts_one_value_per_slot')
      .on(t.subject, t.space, t.tenant, t.scope)
      .where(sql`status = 'ACTIVE' and not list`),
    index('facts_by_subject').on(t.subject, t.space, t.tenant, t.live, t.observedAt, t.id),
    index('facts_by_value').on(t.value, t.space, t.tenant, t.live, t.subject, t.observedAt, t.id),
    index('facts_by_entity').on(t.entity, t.space, t.tenant, t.observedAt).where(sql`live and entity is not null`),
    index('facts_by_conversation')
      .on(t.conversation, t.space, t.tenant, t.messageId, t.id)
      .where(sql`conversation is not null`),
    // These two are for listings. They test `retired_at`, so that a query which tests `live` cannot stray into them.
    index('facts_live').on(t.tenant, t.space, t.id).where(sql`retired_at is null`),
    index('facts_retired').on(t.tenant, t.space, t.retiredAt).where(sql`retired_at is not null`),
    index('facts_waiting').on(t.tenant, t.space, t.id).where(sql`status = 'FLAGGED_CONFLICT'`),
    index('facts_expiring').on(t.tenant, t.expiresAt).where(sql`live and expires_at is not null`),
    check(
      'facts_live_matches_status',
      sql`live = (status in ('ACTIVE', 'FLAGGED_CONFLICT')) and live = (retired_at is null)`,
    ),
    check('facts_interval_runs_forward', sql`valid_to >= valid_from`),
    check('facts_only_states_are_single', sql`list or kind = 'state'`),
    tenantOnly(),
  ],
);

/** A b-tree rather than GIN, which is not used under row-level security. The key covers all that scoring reads. */
export const postings = vayl.table(
  'postings',
  {
    tenant: tenant(),
    token: hash('token').notNull(),
    space: space(),
    live: boolean('live').notNull(),
    fact: id('fact').notNull(),
    /** How often the term occurs in the fact, and the fact's length in terms. */
    count: smallint('count').notNull(),
    length: smallint('length').notNull(),
  },
  (t) => [
    primaryKey({ name: 'postings_pk', columns: [t.tenant, t.token, t.space, t.live, t.fact, t.count, t.length] }),
    tenantOnly(),
  ],
);

const halfvec = customType<{ data: string }>({ dataType: () => 'halfvec' });
const bits = customType<{ data: string }>({ dataType: () => 'bit varying' });

/** One row per searchable fact. A row whose model is not the configured one is the embedding backlog. */
export const vectors = vayl.table(
  'vectors',
  {
    tenant: tenant(),
    space: space(),
    fact: id('fact').notNull(),
    live: boolean('live').notNull(),
    /** A number derived from the model's name; 0 while there is no vector. */
    model: integer('model').notNull(),
    /** Rises with each vector that is put in a space, so that a process can ask for those it has not seen. */
    written: id('written').notNull(),
    attempts: smallint('attempts').notNull().default(0),
    retryAt: instant('retry_at'),
    /** The sign of each dimension, for a cheap first pass over a large space. */
    code: bits('code'),
    embedding: halfvec('embedding'),
  },
  (t) => [
    primaryKey({ columns: [t.tenant, t.space, t.fact] }),
    index('vectors_codes').on(t.model, t.tenant, t.space, t.live, t.written, t.fact, t.code),
    tenantOnly(),
  ],
);
