import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { type RestClient, restClient } from '../support/rest.ts';
import { newTenant, operator } from '../support/suite.ts';

const works = async ({ url }: RestClient, key: string) => (await restClient(url, key).call('stats')).status === 200;

test('a rotated key works until the overlap ends, and its successor is the same principal', async () => {
  const team = await newTenant();
  const agent = await team.principal({ role: 'viewer' });
  const { key, old_key_expires_at } = await team.data('rotate_api_key', { principal_id: agent.id, overlap_seconds: 1 });
  expect((await restClient(team.url, key).call('remember', { text: 'x' })).status).toBe(403);

  const third = await team.data('rotate_api_key', { principal_id: agent.id });
  await sleep(Date.parse(old_key_expires_at) - Date.now() + 20);
  expect([await works(team, agent.key), await works(team, key)]).toEqual([false, true]);

  const fourth = await team.data('rotate_api_key', { principal_id: agent.id, overlap_seconds: 0 });
  expect([await works(team, key), await works(team, third.key), await works(team, fourth.key)]).toEqual([
    false,
    false,
    true,
  ]);
});

test('the list shows when each key was last used, written once a minute at most', async () => {
  const team = await newTenant();
  const agent = await team.principal({});
  const listed = async () => (await team.data('list_principals')).principals[1];
  expect((await listed()).last_used_at).toBeNull();
  await agent.data('stats');
  const { last_used_at } = await listed();
  expect(last_used_at).not.toBeNull();
  await agent.data('stats');
  await team.data('rotate_api_key', { principal_id: agent.id, expires_at: '2999-01-01' });
  expect(await listed()).toMatchObject({
    expires_at: '2999-01-01T00:00:00.000Z',
    last_used_at: null,
    old_keys: [{ last_used_at }],
  });
});

test("rotation reaches neither a revoked principal nor another tenant's", async () => {
  const [team, other] = [await newTenant(), await newTenant()];
  expect(await team.call('rotate_api_key', { principal_id: other.id })).toEqual(
    await team.call('rotate_api_key', { principal_id: 'prin_0' }),
  );
  const { key } = await operator.data('rotate_api_key', { principal_id: other.id });
  await operator.data('revoke_principal', { principal_id: other.id });
  expect([await works(team, other.key), await works(team, key)]).toEqual([false, false]);
  for (const tool of ['rotate_api_key', 'reinstate_person']) {
    expect((await operator.call(tool, { principal_id: other.id })).status).toBe(422);
  }
});
