import { expect, test } from 'vitest';
import { run } from '../support/commands.ts';
import { query } from '../support/store.ts';
import { newDatabase, ownedBy, serverOn, type TestDatabase } from './deployment.ts';

/** They are read before a tenant is known, or across tenants, and hold no memory. */
const CONTROL_TABLES = ['api_keys', 'migrations', 'principals', 'store', 'tenants', 'usage'];

const TENANT_TABLES = `select oid, relname, relrowsecurity and relforcerowsecurity as forced from pg_class
  where relnamespace = 'vayl'::regnamespace and relkind in ('r', 'p') and relname <> all ($1)`;

async function faults({ admin }: TestDatabase): Promise<string[]> {
  const rows = await admin(
    `with tables as (${TENANT_TABLES}),
      tenant as (select attrelid, attnum from pg_attribute where attname = 'tenant')
    select relname || ': row-level security is not forced' as fault from tables where not forced
    union select relname || ': its policies are not just tenant_only' from tables
      where array(select polname::text from pg_policy where polrelid = tables.oid) <> '{tenant_only}'
    union select relname || ': a unique key lacks the tenant' from tables join pg_index on indrelid = oid
      where indisunique and not exists (select from tenant where attrelid = oid and attnum = any (indkey))
    union select relname || ': a foreign key lacks the tenant' from tables join pg_constraint on conrelid = tables.oid
      where contype = 'f' and not exists (select from tenant where attrelid = conrelid and attnum = any (conkey))
    order by 1`,
    [CONTROL_TABLES],
  );
  return rows.map((row) => row.fault);
}

test('every table but the control tables forces row-level security and has the tenant in its keys', async () => {
  const database = await newDatabase();
  await run('vayl', ['migrate'], database.env);
  expect(await faults(database)).toEqual([]);

  await database.admin(`create table vayl.careless (tenant integer, id integer primary key, parent integer references vayl.careless);
    alter table vayl.careless enable row level security`);
  expect(await faults(database)).toHaveLength(4);
});

test("a query with no tenant filter, run by the tables' owner, reaches only the tenant that is set", async () => {
  const database = await newDatabase();
  await database.admin('create extension vector');
  const owner = await ownedBy(database);
  const { operator } = await serverOn(owner.env);
  for (const tenant of ['ours', 'theirs']) {
    const admin = await operator.principal({ role: 'admin', tenant, monthly_budget: 10 });
    await admin.data('remember', { text: 'We use Redux for state', idempotency_key: 'once' });
  }
  const [{ id: ours } = {}] = await database.admin(`select id from vayl.tenants where name = 'ours'`);
  const asOurs = `${owner.url}?options=${encodeURIComponent(`-c vayl.tenant=${ours}`)}`;

  const shared = [];
  for (const { relname } of await database.admin(TENANT_TABLES, [CONTROL_TABLES])) {
    const unfiltered = `select distinct tenant from vayl.${relname}`;
    expect(await query(asOurs, `${unfiltered} except select ${ours}`), relname).toEqual([]);
    expect(await query(owner.url, unfiltered), relname).toEqual([]);
    if ((await database.admin(unfiltered)).length > 1) shared.push(relname);
  }
  expect(shared).toEqual(expect.arrayContaining(['audit', 'budgets', 'facts', 'messages', 'vectors']));
  expect(await query(asOurs, 'select distinct tenant from vayl.facts')).toEqual([{ tenant: ours }]);
  await expect(query(asOurs, 'update vayl.audit set tenant = tenant + 1')).rejects.toThrow('row-level security');
});
