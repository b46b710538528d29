import { type Instant, terms, toKey } from '@vayl/memory';
import { and, desc, eq, gte, isNull, sql } from 'drizzle-orm';
import { sqlStatement } from '../connection/statement.ts';
import type { Transaction } from '../connection/transaction.ts';
import type { Cipher } from '../keys/cipher.ts';
import { users } from '../schema/spaces.ts';
import { questions } from '../schema/workspace.ts';
import type { LockedSpace } from '../spaces.ts';
import { type Listing, openRows, within } from './reach.ts';
import { mentions, type Placed, termTokens } from './search.ts';

export interface Unanswered {
  id: string;
  text: string;
  asked: number;
  lastAt: Instant;
}

const binding = (id: string): string => `question:${id}`;

const upsert = sqlStatement<{ space: string; id: string; at: Date; tokens: string[]; body: Buffer }>(
  (p) => sql`insert into ${questions} as q (tenant, space, id, asked, last_at, tokens, body)
    values (${p.tenant}, ${p.space}, ${p.id}, 1, ${p.at}, ${p.tokens}::bigint[], ${p.body})
    on conflict (tenant, space, id) do update set asked = q.asked + 1, last_at = excluded.last_at`,
);

function wasErased({ tx, ref }: LockedSpace): Promise<number> {
  return tx.db.$count(users, and(eq(users.tenant, tx.tenant.id), eq(users.id, ref.user), isNull(users.key)));
}

/** Keeps a question that went unanswered. Asking about an erased user does not bring them back. */
export async function saveUnanswered(space: LockedSpace, text: string): Promise<void> {
  if (!(await space.state) && (await wasErased(space))) return;
  const { tx, ref } = space;
  const { cipher } = await space.ensure();
  const id = tx.tenant.keys.uuid('question', ref.id, toKey(text));
  const at = new Date(tx.tenant.now);
  upsert.send(tx, { space: ref.id, id, at, tokens: termTokens(tx, terms(text)), body: cipher.seal(text, binding(id)) });
}

export function openQuestion(cipher: Cipher, { id, asked, lastAt, body }: typeof questions.$inferSelect): Unanswered {
  return { id, text: cipher.open(body, binding(id)), asked, lastAt };
}

/** Those that mention one of the terms, the most recently asked first. */
export async function listUnanswered(
  tx: Transaction,
  { reach, since, limit }: Listing,
  wanted: string[],
): Promise<Placed<Unanswered>[]> {
  const rows = await tx.db
    .select()
    .from(questions)
    .where(and(within(tx, questions, reach), gte(questions.lastAt, since), mentions(tx, questions.tokens, wanted)))
    .orderBy(desc(questions.lastAt))
    .limit(limit);
  return openRows(tx, rows, (row, { space, cipher }) => ({ ...openQuestion(cipher, row), ref: space.ref }));
}
