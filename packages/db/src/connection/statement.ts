import { getTableColumns, type Placeholder, type SQL, sql } from 'drizzle-orm';
import type { NodePgDatabase } from 'drizzle-orm/node-postgres';
import { PgDialect, type PgTable } from 'drizzle-orm/pg-core';
import type pg from 'pg';
import { type Prepared, type Session, statementName } from './session.ts';
import type { Transaction } from './transaction.ts';

/** A placeholder for each parameter. Inside a transaction, `tenant` is filled in by itself. */
export type Params<P> = { [Name in keyof P | 'tenant']: Placeholder } & { readonly values?: P };

export interface Statement<P, Result> {
  (on: Transaction | Session, params: P): Promise<Result>;
  /** Sends it without waiting. The transaction commits only if it succeeds. */
  send(tx: Transaction, params: P): void;
}

const placeholders = new Proxy({}, { get: (_, name: string) => sql.placeholder(name) });
const dialect = new PgDialect();
let declared = 0;

/** A Drizzle query that is built once per connection. Statements started together share one round trip. */
export function statement<P, Result>(
  build: (db: NodePgDatabase, p: Params<P>) => { prepare(name: string): Prepared<Result> },
): Statement<P, Result> {
  const number = declared++;
  const run = (on: Transaction | Session, params: P): Promise<Result> => {
    const session = 'session' in on ? on.session : on;
    const prepared = session.prepared.getOrInsertComputed(number, () =>
      build(session.db, placeholders as Params<P>).prepare(statementName(session, number)),
    ) as Prepared<Result>;
    return prepared.execute(
      'session' in on
        ? { ...params, tenant: on.tenant.id }
        : { ...params, tenant: (params as { tenant?: number }).tenant },
    );
  };
  return Object.assign(run, { send: (tx: Transaction, params: P) => tx.track(run(tx, params)) });
}

/** The same, for SQL that Drizzle's builder cannot express. Columns arrive as pg parses them: bigints as strings. */
export function sqlStatement<P, Row = never>(build: (p: Params<P>) => SQL): Statement<P, Row[]> {
  return statement((db, p: Params<P>) => ({
    prepare(name) {
      const query = db._.session.prepareQuery(dialect.sqlToQuery(build(p)), undefined, name, false);
      return { execute: async (values) => ((await query.execute(values)) as pg.QueryResult).rows as Row[] };
    },
  }));
}

/** Any number of a table's rows as a row source, from one parameter that `toJsonRows` fills. Omitted columns are null. */
export function jsonRows(table: PgTable, rows: Placeholder): SQL {
  return sql`json_populate_recordset(null::${table}, ${rows})`;
}

export function toJsonRows<Table extends PgTable>(table: Table, rows: Partial<Table['$inferSelect']>[]): string {
  const columns = Object.entries(getTableColumns(table));
  return JSON.stringify(
    rows.map((row: Record<string, unknown>) => {
      const json: Record<string, unknown> = {};
      for (const [key, column] of columns) {
        const value = row[key];
        if (value === undefined || value === null) continue;
        if (Buffer.isBuffer(value)) json[column.name] = `\\x${value.toString('hex')}`;
        else json[column.name] = typeof value === 'object' ? value : column.mapToDriverValue(value);
      }
      return json;
    }),
  );
}
