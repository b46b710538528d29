import { sql } from 'drizzle-orm';
import type { Transaction } from '../connection/transaction.ts';

export type TenantTable = {
  name: string;
  /** All but `tenant`, which differs from store to store. */
  columns: string[];
  /** The primary key as an ORDER BY list that sorts alike under every locale. */
  order: string;
  parents: string[];
};

/** Every table with tenant rows, each after those it refers to. From the catalogue, so that none can be forgotten. */
export async function tenantTables(tx: Transaction): Promise<TenantTable[]> {
  const { rows } = await tx.db.execute<TenantTable>(sql`
    select relname as name,
      array(select attname::text from pg_attribute
        where attrelid = t.oid and attnum > 0 and not attisdropped and attname <> 'tenant' order by attnum) as columns,
      (select string_agg(quote_ident(attname) || case when attcollation = 0 then '' else ' collate "C"' end, ', '
          order by array_position(conkey, attnum))
        from pg_constraint join pg_attribute on attrelid = conrelid and attnum = any(conkey)
        where conrelid = t.oid and contype = 'p') as "order",
      array(select parent.relname::text from pg_constraint join pg_class parent on parent.oid = confrelid
        where conrelid = t.oid and confrelid <> t.oid order by 1) as parents
    from pg_class t join pg_attribute a on a.attrelid = t.oid and a.attname = 'tenant'
    where relnamespace = 'vayl'::regnamespace and relkind in ('r', 'p') and not relispartition order by relname`);
  const withParents = (table: TenantTable): TenantTable[] => [
    ...rows.filter(({ name }) => table.parents.includes(name)).flatMap(withParents),
    table,
  ];
  return [...new Set(rows.flatMap(withParents))];
}

export const tableNamed = (name: string) => sql`vayl.${sql.identifier(name)}`;
