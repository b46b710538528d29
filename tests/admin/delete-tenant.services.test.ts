import { expect, onTestFinished, test } from 'vitest';
import { state } from '../support/memory.ts';
import { restClient } from '../support/rest.ts';
import { startServer } from '../support/server.ts';
import { query } from '../support/store.ts';
import { ownServer } from '../support/suite.ts';

test('no table keeps a row of a tenant that is deleted while another replica serves it', async () => {
  const one = await ownServer();
  const url = one.env.VAYL_DATABASE_URL ?? '';
  await query(url, 'create table vayl.added_later (tenant integer not null)');
  const two = await startServer(one.env, one.key);
  onTestFinished(async () => void (await two.stop()));

  const deleted: number[] = [];
  for (let round = 0; round < 5; round++) {
    const { tenant, key } = await one.operator.newTenant();
    const team = restClient(two.url, key);
    await query(url, 'insert into vayl.added_later select id from vayl.tenants where name = $1', [tenant]);
    await Promise.all([1, 2, 3, 4].map((value) => state(team, { subject: 'warm', value: `${value}` })));
    const busy = Array.from({ length: 8 }, async (_, worker) => {
      for (let i = 0; ; i++) {
        const write = { facts: [{ subject: 'count', value: `${i}` }], user_id: `user ${worker}` };
        const { status } = await (worker % 2 ? team.call('remember', write) : team.call('list_memories'));
        if (status !== 200) return status;
      }
    });
    deleted.push((await one.operator.data('delete_tenant', { tenant, confirm: tenant })).id);
    for (const status of await Promise.all(busy)) expect([401, 403]).toContain(status);
  }
  await two.stop();

  const tables = await query<{ table_name: string }>(
    url,
    `select table_name from information_schema.columns where table_schema = 'vayl' and column_name = 'tenant'`,
  );
  expect(tables.length).toBeGreaterThan(10);
  for (const { table_name } of tables) {
    expect(await query(url, `select from vayl.${table_name} where tenant = any($1)`, [deleted]), table_name).toEqual(
      [],
    );
  }
});
