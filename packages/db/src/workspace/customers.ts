import type { Instant } from '@vayl/memory';
import { and, count, desc, eq, gt, type SQL, sql, sum } from 'drizzle-orm';
import type { Transaction } from '../connection/transaction.ts';
import { spaces } from '../schema/spaces.ts';
import { type Listing, openRows, type UserReach, userHashes } from './reach.ts';
import type { Match } from './search.ts';

export interface Customer {
  userId: string;
  spaces: number;
  /** Active and flagged. */
  facts: number;
  lastAt: Instant;
}

/** A space that only holds unanswered questions makes nobody a customer. */
export function customerSpaces(tx: Transaction, reach: UserReach): SQL | undefined {
  return and(
    eq(spaces.tenant, tx.tenant.id),
    gt(spaces.lastMessage, 0),
    reach === null ? undefined : sql`${spaces.user} = any(${userHashes(tx, reach)})`,
  );
}

const lastAt = sql`max(${spaces.writtenAt})`.mapWith(spaces.writtenAt);

async function list(tx: Transaction, { reach, since, limit }: Listing, which?: SQL, order?: SQL): Promise<Customer[]> {
  const rows = await tx.db
    .select({
      space: sql<string>`min(${spaces.id}::text)`,
      spaces: count(),
      facts: sum(spaces.liveFacts).mapWith(Number),
      lastAt,
    })
    .from(spaces)
    .where(and(customerSpaces(tx, reach), which))
    .groupBy(spaces.user)
    .having(sql`${lastAt} >= ${new Date(since)}`)
    .orderBy(order ?? desc(lastAt))
    .limit(limit);
  return openRows(tx, rows, ({ space: _, ...row }, { space }) => ({ ...row, userId: space.ref.userId }));
}

/** The most recently written to first. */
export function listCustomers(tx: Transaction, listing: Listing): Promise<Customer[]> {
  return list(tx, listing);
}

/** The customers that these facts are about, in the order of the facts. */
export function customersOf(tx: Transaction, listing: Listing, matches: Match[]): Promise<Customer[]> {
  const ids = sql`${sql.param(matches.map((match) => match.space))}::uuid[]`;
  const users = sql`array(select s.user_id from ${spaces} s where s.tenant = ${tx.tenant.id} and s.id = any(${ids}))`;
  return list(tx, listing, sql`${spaces.user} = any(${users})`, sql`min(array_position(${ids}, ${spaces.id}))`);
}
