import { date, foreignKey, primaryKey, text } from 'drizzle-orm/pg-core';
import { id, tenant, tenantOnly, vayl } from './columns.ts';
import { principals } from './control.ts';

/** The calls that a principal with a budget made in the last month that it made any. */
export const budgets = vayl.table(
  'budgets',
  {
    tenant: tenant(),
    principal: text('principal').notNull(),
    month: date('month').notNull(),
    spent: id('spent').notNull(),
  },
  (t) => [
    primaryKey({ columns: [t.tenant, t.principal] }),
    foreignKey({ columns: [t.tenant, t.principal], foreignColumns: [principals.tenant, principals.id] }).onDelete(
      'cascade',
    ),
    tenantOnly(),
  ],
);
