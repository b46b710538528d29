import { sql } from 'drizzle-orm';
import { type AnyPgColumn, foreignKey, index, integer, primaryKey, text, uniqueIndex, uuid } from 'drizzle-orm/pg-core';
import { bytes, hash, id, instant, tenant, tenantOnly, vayl } from './columns.ts';
import { owner } from './control.ts';
import { spaces } from './spaces.ts';

/** The row goes when its space does. */
export const ofSpace = (t: { tenant: AnyPgColumn; space: AnyPgColumn }) =>
  foreignKey({ columns: [t.tenant, t.space], foreignColumns: [spaces.tenant, spaces.id] }).onDelete('cascade');

/** One row per conversation and space, so that listing them reads no messages. */
export const conversations = vayl.table(
  'conversations',
  {
    tenant: tenant(),
    space: uuid('space').notNull(),
    conversation: hash('conversation').notNull(),
    messages: integer('messages').notNull(),
    lastMessage: id('last_message').notNull(),
    firstAt: instant('first_at').notNull(),
    lastAt: instant('last_at').notNull(),
  },
  (t) => [
    primaryKey({ columns: [t.tenant, t.space, t.conversation] }),
    index('conversations_by_id').on(t.tenant, t.conversation),
    index('conversations_by_time').on(t.tenant, t.lastAt),
    ofSpace(t),
    tenantOnly(),
  ],
);

/** An escalation is a flagged fact. All that is stored besides is who has taken it. */
export const acknowledgements = vayl.table(
  'acknowledgements',
  {
    tenant: tenant(),
    space: uuid('space').notNull(),
    fact: id('fact').notNull(),
    principal: text('principal').notNull(),
    at: instant('at').notNull(),
  },
  (t) => [primaryKey({ columns: [t.tenant, t.space, t.fact] }), ofSpace(t), tenantOnly()],
);

/** Questions that recall could not answer. */
export const questions = vayl.table(
  'questions',
  {
    tenant: tenant(),
    space: uuid('space').notNull(),
    /** Keyed hash of the space and the wording, so that a repeat is counted rather than stored. */
    id: uuid('id').notNull(),
    asked: integer('asked').notNull(),
    lastAt: instant('last_at').notNull(),
    tokens: hash('tokens').array().notNull(),
    body: bytes('body').notNull(),
  },
  (t) => [
    primaryKey({ columns: [t.tenant, t.space, t.id] }),
    index('questions_by_time').on(t.tenant, t.lastAt),
    ofSpace(t),
    tenantOnly(),
  ],
);

export const ACTION_STATUSES = ['waiting', 'approved', 'rejected'] as const;

/** Calls of workspace write tools that need approval. */
export const actions = vayl.table(
  'actions',
  {
    tenant: owner(),
    id: id('id').notNull(),
    tool: text('tool').notNull(),
    /** Null for an action on the whole tenant. */
    space: uuid('space'),
    /** Keyed hash of the caller, the tool and the arguments. */
    request: uuid('request').notNull(),
    status: text('status', { enum: ACTION_STATUSES }).notNull(),
    requestedBy: text('requested_by').notNull(),
    requestedAt: instant('requested_at').notNull(),
    decidedBy: text('decided_by'),
    decidedAt: instant('decided_at'),
    body: bytes('body').notNull(),
  },
  (t) => [
    primaryKey({ columns: [t.tenant, t.id] }),
    uniqueIndex('actions_waiting').on(t.tenant, t.request).where(sql`status = 'waiting'`),
    index('actions_by_space').on(t.tenant, t.space),
    index('actions_by_time').on(t.tenant, t.requestedAt),
    ofSpace(t),
    tenantOnly(),
  ],
);

export const feedback = vayl.table(
  'feedback',
  {
    tenant: owner(),
    id: id('id').notNull(),
    principal: text('principal').notNull(),
    at: instant('at').notNull(),
    body: bytes('body').notNull(),
  },
  (t) => [primaryKey({ columns: [t.tenant, t.id] }), index('feedback_by_time').on(t.tenant, t.at), tenantOnly()],
);
