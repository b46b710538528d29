import { foreignKey, index, primaryKey, text, uuid } from 'drizzle-orm/pg-core';
import { bytes, id, instant, tenant, tenantOnly, vayl } from './columns.ts';
import { owner } from './control.ts';

/** The last id of each kind that has been handed out. */
export const counters = vayl.table(
  'counters',
  { tenant: owner(), name: text('name').notNull(), last: id('last').notNull() },
  (t) => [primaryKey({ columns: [t.tenant, t.name] }), tenantOnly()],
);

/** An erased user keeps a row with no key, which holds the epoch of the erasure. */
export const users = vayl.table(
  'users',
  {
    tenant: owner(),
    /** Keyed hash of the `user_id`. */
    id: uuid('id').notNull(),
    /** The user's data key, wrapped by the tenant's. */
    key: bytes('key'),
    erasedEpoch: id('erased_epoch').notNull().default(0),
  },
  (t) => [primaryKey({ columns: [t.tenant, t.id] }), tenantOnly()],
);

export const spaces = vayl.table(
  'spaces',
  {
    tenant: tenant(),
    /** Keyed hash of the user, agent and run. */
    id: uuid('id').notNull(),
    user: uuid('user_id').notNull(),
    /** The three names and the reconcile policy, sealed. */
    profile: bytes('profile').notNull(),
    /** How many facts are live, and their length in terms: what BM25 needs. */
    liveFacts: id('live_facts').notNull().default(0),
    liveTerms: id('live_terms').notNull().default(0),
    lastFact: id('last_fact').notNull().default(0),
    lastMessage: id('last_message').notNull().default(0),
    /** The highest `written` that the space's vectors were given. */
    lastVector: id('last_vector').notNull().default(0),
    writtenAt: instant('written_at').notNull(),
  },
  (t) => [
    primaryKey({ columns: [t.tenant, t.id] }),
    foreignKey({ columns: [t.tenant, t.user], foreignColumns: [users.tenant, users.id] }).onDelete('cascade'),
    index('spaces_by_user').on(t.user, t.tenant),
    tenantOnly(),
  ],
);
