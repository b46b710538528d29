import { type Instant, iso } from '@vayl/memory';
import { sql } from 'drizzle-orm';
import { bigint, customType, integer, type PgPolicy, pgPolicy, pgSchema } from 'drizzle-orm/pg-core';

export const vayl = pgSchema('vayl');

export const bytes = customType<{ data: Buffer }>({ dataType: () => 'bytea' });

/** A 64-bit keyed hash, as a decimal string. */
export const hash = customType<{ data: string }>({ dataType: () => 'bigint' });

/** A row's times are mostly one and the same. */
let last = { text: '', instant: Number.NaN };

function parseInstant(text: string): Instant {
  if (text !== last.text) last = { text, instant: Date.parse(text.replace(' ', 'T').replace(/[+-]\d\d$/, '$&:00')) };
  return last.instant;
}

export const instant = customType<{ data: Instant; driverData: string | null }>({
  dataType: () => 'timestamp (3) with time zone',
  // Drizzle passes a null placeholder value through here too.
  toDriver: (value: Instant | null) => iso(value),
  fromDriver: (value) => parseInstant(String(value)),
});

export const id = (name: string) => bigint(name, { mode: 'number' });

export const tenant = () => integer('tenant').notNull();

/** Every table that is not a control table carries this policy. With no tenant set it matches no row. */
export function tenantOnly(): PgPolicy {
  const own = sql`tenant = nullif(current_setting('vayl.tenant', true), '')::integer`;
  return pgPolicy('tenant_only', { using: own, withCheck: own });
}
