import { type Placeholder, type SQL, sql } from 'drizzle-orm';

/** Any of the given ids or the found ones. Without the subquery, Postgres 19 reads the whole space and filters it. */
export function anyOfBoth(given: Placeholder, found: SQL): SQL {
  return sql`any((select ${given}::bigint[] || ${found})::bigint[])`;
}
