import type { Fact, Instant } from '@vayl/memory';
import { and, desc, eq, gte, type SQL, sql } from 'drizzle-orm';
import type { Transaction } from '../connection/transaction.ts';
import { factsByIds } from '../facts/load.ts';
import { facts } from '../schema/facts.ts';
import { acknowledgements } from '../schema/workspace.ts';
import type { LockedSpace } from '../spaces.ts';
import { type Listing, openRows, type UserReach, within } from './reach.ts';
import { mentions, type Placed } from './search.ts';

export interface Acknowledgement {
  principal: string;
  at: Instant;
}

export type Escalation = Placed<{
  fact: Fact;
  /** What the change would retire. */
  replaces: Fact[];
  acknowledged: Acknowledgement | null;
}>;

/** An escalation is open for as long as its fact waits, so deciding the fact closes it. */
export function openEscalation(tx: Transaction, reach: UserReach): SQL {
  return sql`${within(tx, facts, reach)} and ${facts.status} = 'FLAGGED_CONFLICT'
    and (${facts.expiresAt} is null or ${facts.expiresAt} > ${new Date(tx.tenant.now)})`;
}

export const itsAcknowledgement = and(
  eq(acknowledgements.tenant, facts.tenant),
  eq(acknowledgements.space, facts.space),
  eq(acknowledgements.fact, facts.id),
);

async function list(tx: Transaction, { reach, since, limit }: Listing, which: SQL): Promise<Escalation[]> {
  const rows = await tx.db
    .select({
      space: facts.space,
      id: facts.id,
      replaces: facts.replaces,
      acknowledged: { principal: acknowledgements.principal, at: acknowledgements.at },
    })
    .from(facts)
    .leftJoin(acknowledgements, itsAcknowledgement)
    .where(and(openEscalation(tx, reach), gte(facts.learnedAt, since), which))
    .orderBy(desc(facts.learnedAt), desc(facts.id))
    .limit(limit);
  return openRows(tx, rows, async ({ id, replaces, acknowledged }, { space }) => {
    const found = await factsByIds(space, [id, ...replaces]);
    const fact = found.find((other) => other.id === id);
    return fact && { ref: space.ref, fact, replaces: found.filter((other) => other !== fact), acknowledged };
  });
}

/** Open escalations that mention one of the terms, newest first. */
export function listEscalations(tx: Transaction, listing: Listing, terms: string[]): Promise<Escalation[]> {
  return list(tx, listing, mentions(tx, facts.tokens, terms));
}

export async function findEscalation(tx: Transaction, reach: UserReach, id: number): Promise<Escalation | undefined> {
  const [found] = await list(tx, { reach, since: 0, limit: 1 }, eq(facts.id, id));
  return found;
}

/** The first to acknowledge keeps it. Resolves to whoever that is. */
export async function acknowledge({ tx, ref }: LockedSpace, fact: number, principal: string): Promise<Acknowledgement> {
  const own = { principal, at: tx.tenant.now };
  const [first] = await tx.db
    .insert(acknowledgements)
    .values({ tenant: tx.tenant.id, space: ref.id, fact, ...own })
    .onConflictDoUpdate({
      target: [acknowledgements.tenant, acknowledgements.space, acknowledgements.fact],
      set: { fact },
    })
    .returning({ principal: acknowledgements.principal, at: acknowledgements.at });
  return first ?? own;
}
