import { and, eq, lt, type SQL, sql } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import type { Cipher } from '../keys/cipher.ts';
import { deliveries } from '../schema/webhooks.ts';
import { acknowledgements, actions, questions } from '../schema/workspace.ts';
import type { OpenSpace } from '../spaces.ts';
import { openPayload } from '../webhooks/deliveries.ts';
import { openAction } from '../workspace/actions.ts';
import { openQuestion } from '../workspace/questions.ts';
import { PAGE } from './pages.ts';
import { textIn } from './quotes.ts';
import type { ErasedSubject, ExportedRecord, UserData } from './user-data.ts';

type Table = typeof questions | typeof actions | typeof deliveries | typeof acknowledgements;

interface Kind<Row, Record> {
  name: string;
  id: PgColumn;
  at: PgColumn;
  open(cipher: Cipher, row: Row): Record;
  /** Whether the record gives away something of the erased subject. */
  reveals(record: Record, erased: ErasedSubject): boolean;
}

/** Records that mean nothing without their text, so erasure deletes the row rather than blank it. */
function rowData<T extends Table, Record extends ExportedRecord>(
  source: T,
  { name, id, at, open, reveals }: Kind<T['$inferSelect'], Record>,
): UserData {
  const table: Table = source;
  const within = ({ tx, ref }: OpenSpace, ...conditions: (SQL | undefined)[]) =>
    and(eq(table.tenant, tx.tenant.id), eq(table.space, ref.id), ...conditions);
  const remove = async (space: OpenSpace, ...conditions: SQL[]): Promise<number> =>
    (await space.tx.db.delete(table).where(within(space, ...conditions))).rowCount ?? 0;

  const page = async (space: OpenSpace, after: string | null, limit: number): Promise<Record[]> => {
    const later = after === null ? undefined : sql`${id} > ${after}`;
    const query = space.tx.db.select().from(table).where(within(space, later)).orderBy(id).limit(limit);
    const [state, rows] = await Promise.all([space.state, query]);
    return state ? rows.map((row) => open(state.cipher, row as T['$inferSelect'])) : [];
  };

  return {
    name,
    eraseSpace: (space) => remove(space),
    async eraseSubject(space, erased) {
      const revealing: ExportedRecord['id'][] = [];
      for (let records = await page(space, null, PAGE); records.length > 0;) {
        revealing.push(...records.filter((record) => reveals(record, erased)).map((record) => record.id));
        records = records.length < PAGE ? [] : await page(space, String(records.at(-1)?.id), PAGE);
      }
      if (revealing.length === 0) return 0;
      return remove(space, sql`${id} = any(${sql.param(revealing)})`, lt(at, erased.until + 1));
    },
    eraseOlder: (space, { before }) => remove(space, lt(at, before)),
    export: (space, { after, limit }) => page(space, after, limit),
  };
}

export const WORKSPACE_DATA: UserData[] = [
  rowData(questions, {
    name: 'unanswered_questions',
    id: questions.id,
    at: questions.lastAt,
    open(cipher, row) {
      const { id, text, asked, lastAt } = openQuestion(cipher, row);
      return { id, text, asked, last_asked_at: new Date(lastAt) };
    },
    reveals: ({ text }, { quotes }) => quotes(text),
  }),
  rowData(actions, {
    name: 'held_actions',
    id: actions.id,
    at: actions.requestedAt,
    open(cipher, row) {
      const { id, tool, args, status, requestedBy, requestedAt, decidedBy } = openAction(cipher, row);
      const asked = { requested_by: requestedBy, requested_at: new Date(requestedAt) };
      return { id, tool, arguments: args, status, ...asked, decided_by: decidedBy };
    },
    reveals: (action, { quotes }) => quotes(textIn(action.arguments)),
  }),
  rowData(acknowledgements, {
    name: 'acknowledgements',
    id: acknowledgements.fact,
    at: acknowledgements.at,
    open: (_, { fact, principal, at }) => ({ id: fact, principal, at: new Date(at) }),
    reveals: ({ id }, { ids }) => ids.has(id),
  }),
  rowData(deliveries, {
    name: 'webhook_deliveries',
    id: deliveries.id,
    at: deliveries.createdAt,
    open(cipher, { id, event, status, facts, createdAt, body }) {
      const payload: unknown = body && JSON.parse(openPayload(cipher, id, body));
      return { id, event, status, facts, created_at: new Date(createdAt), payload };
    },
    reveals: ({ facts, payload }, { ids, quotes }) =>
      payload !== null && (facts.some((fact) => ids.has(fact)) || quotes(textIn(payload))),
  }),
];
