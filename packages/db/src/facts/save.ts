import { type Fact, type SlotIndex, searchText, type Writes } from '@vayl/memory';
import { getTableColumns, sql } from 'drizzle-orm';
import { jsonRows, sqlStatement, toJsonRows } from '../connection/statement.ts';
import { conversationHash } from '../messages.ts';
import { facts, postings } from '../schema/facts.ts';
import { type LockedSpace, type SpaceState, tally } from '../spaces.ts';
import { type Embeddings, markVectorsRetired, putVectors } from '../vectors.ts';
import { indexedTerms, indexFact } from './hashes.ts';
import { toRow } from './row.ts';

export interface Saving {
  slots: SlotIndex;
  /** A fact whose search text has no vector here joins the backlog. */
  embeddings?: Embeddings | undefined;
  /** The message that made the new facts. */
  message?: { id: number; conversationId: string | null };
}

const insertFacts = sqlStatement<{ rows: string }>(
  (p) => sql`insert into ${facts} select * from ${jsonRows(facts, p.rows)}`,
);

const FIXED = ['tenant', 'space', 'id', 'conversation'];

// Rows are updated one statement each, so that the old value of a slot leaves its unique index before the new one enters.
const updateFact = sqlStatement<{ space: string; id: number; rows: string }>((p) => {
  const names = Object.values(getTableColumns(facts))
    .map(({ name }) => name)
    .filter((name) => !FIXED.includes(name));
  const columns = sql.join(names.map(sql.identifier), sql`, `);
  return sql`update ${facts} set (${columns}) = (select ${columns} from ${jsonRows(facts, p.rows)})
    where tenant = ${p.tenant} and space = ${p.space} and id = ${p.id}`;
});

const deletePostings = sqlStatement<{ space: string; id: number }>(
  (
    p,
  ) => sql`with f as materialized (select tokens, live from ${facts} where tenant = ${p.tenant} and space = ${p.space} and id = ${p.id})
    delete from ${postings} where tenant = ${p.tenant} and token = any((select tokens from f)::bigint[])
      and space = ${p.space} and live = (select live from f) and fact = ${p.id}`,
);

type Postings = { tokens: string[]; lives: boolean[]; ids: number[]; counts: number[]; lengths: number[] };

const insertPostings = sqlStatement<Postings & { space: string }>(
  (p) => sql`insert into ${postings} (tenant, space, token, live, fact, count, length)
    select ${p.tenant}, ${p.space}, * from unnest(${p.tokens}::bigint[], ${p.lives}::boolean[], ${p.ids}::bigint[],
      ${p.counts}::smallint[], ${p.lengths}::smallint[])`,
);

const isLive = (fact: Fact): boolean => fact.retiredAt === null;

/** Sends a draft's writes, with the postings, vectors and tallies that follow from them. */
export function saveFacts(
  space: LockedSpace,
  { cipher }: SpaceState,
  { created, updated }: Writes,
  saving: Saving,
): void {
  const { tx, ref } = space;
  const { keys, id: tenant } = tx.tenant;
  const added: Postings = { tokens: [], lives: [], ids: [], counts: [], lengths: [] };
  const tallies = {
    liveFacts: 0,
    liveTerms: 0,
    lastFact: created.at(-1)?.id ?? 0,
    lastMessage: saving.message?.id ?? 0,
  };

  const count = (fact: Fact, length: number, sign: 1 | -1): void => {
    if (!isLive(fact) || fact.removal) return;
    tallies.liveFacts += sign;
    tallies.liveTerms += sign * length;
  };
  const index = (fact: Fact): string[] => {
    const indexed = indexFact(keys, fact, saving.slots);
    count(fact, indexed.length, 1);
    for (const [token, occurrences] of indexed.counts) {
      added.tokens.push(token);
      added.lives.push(isLive(fact));
      added.ids.push(fact.id);
      added.counts.push(occurrences);
      added.lengths.push(indexed.length);
    }
    return [...indexed.counts.keys()];
  };

  for (const { before, after } of updated.toSorted((a, b) => Number(isLive(a.after)) - Number(isLive(b.after)))) {
    const row = { space: ref.id, id: after.id };
    count(before, indexedTerms(before).length, -1);
    deletePostings.send(tx, row);
    updateFact.send(tx, {
      ...row,
      rows: toJsonRows(facts, [{ ...toRow(keys, cipher, ref.id, after), tokens: index(after) }]),
    });
  }
  if (created.length > 0) {
    const conversation = conversationHash(tx.tenant, saving.message?.conversationId ?? null);
    const rows = created.map((fact) => ({
      ...toRow(keys, cipher, ref.id, fact),
      tenant,
      conversation,
      tokens: index(fact),
    }));
    insertFacts.send(tx, { rows: toJsonRows(facts, rows) });
  }
  if (added.ids.length > 0) insertPostings.send(tx, { space: ref.id, ...added });

  const reworded = updated.filter(({ before, after }) => searchText(before) !== searchText(after));
  const searchable = [...created, ...reworded.map(({ after }) => after)].filter((fact) => !fact.removal);
  putVectors(space, searchable, saving.embeddings);
  markVectorsRetired(
    space,
    updated.filter(({ before, after }) => isLive(before) && !isLive(after)).map(({ after }) => after.id),
  );
  tally.send(tx, { id: ref.id, ...tallies });
}
