import { expect, test } from 'vitest';
import { current, state } from '../support/memory.ts';
import { newTenant, operator, tenantNames } from '../support/suite.ts';

test('an admin sees its own tenant and settings, and the operator any', async () => {
  const [team, other] = [await newTenant(), await newTenant()];
  expect((await team.data('list_tenants')).tenants).toMatchObject([{ name: team.tenant, active_principals: 1 }]);
  expect(await tenantNames()).toContain(other.tenant);
  expect((await team.call('get_tenant_settings', { tenant: other.tenant })).status).toBe(403);
  expect(await operator.data('get_tenant_settings', { tenant: team.tenant })).toEqual({
    tenant: team.tenant,
    settings: {},
  });
});

test('deleting a tenant takes the operator and a confirmation, and leaves its name free', async () => {
  const [team, other] = [await newTenant(), await newTenant()];
  const { tenant } = team;
  for (const client of [team, other]) await state(client, { subject: 'db', value: 'Postgres' });
  expect((await team.call('delete_tenant', { tenant, confirm: tenant })).status).toBe(403);
  for (const args of [{ tenant }, { tenant, confirm: 'yes' }, { tenant: 'default', confirm: 'default' }]) {
    expect((await operator.call('delete_tenant', args)).status).toBe(422);
  }
  expect(await current(team)).toEqual(['db=Postgres']);

  const before = (await operator.data('stats')).deployment.actions.ADD;
  expect(await operator.text('delete_tenant', { tenant, confirm: tenant })).toMatch(`Deleted tenant '${tenant}'`);
  expect((await team.call('list_memories')).status).toBe(401);
  expect((await operator.data('stats')).deployment.actions.ADD).toBeGreaterThanOrEqual(before);
  expect(await current(await operator.principal({ tenant }))).toEqual([]);
  expect(await current(other)).toEqual(['db=Postgres']);
});

test("settings are shown without a webhook's secret or the path of its URL", async () => {
  const team = await newTenant();
  const { secret } = await team.data('create_webhook', {
    url: 'https://localhost/private-path',
    events: ['reply.sent'],
  });
  await team.data('configure_workspace', { write_actions: true });
  const reply = await team.call('get_tenant_settings');
  expect(reply.data.settings).toMatchObject({ write_actions: true, webhooks: [{ url: 'https://localhost/…' }] });
  for (const hidden of [secret, 'private-path']) expect(JSON.stringify(reply)).not.toContain(hidden);
});
