import { expect, test } from 'vitest';
import { state } from '../support/memory.ts';
import { newTenant, operator } from '../support/suite.ts';

test("stats counts the tenant's own calls and actions, up to the last one", async () => {
  const [team, other] = [await newTenant(), await newTenant()];
  await state(other, { subject: 'db', value: 'MySQL' });
  await state(team, { subject: 'state', value: 'Redux' });
  await state(team, { subject: 'state', value: 'Zustand' });
  const { data, text } = await team.call('stats');
  expect(data).toMatchObject({ calls: 2, errors: 0, actions: { ADD: 1, SUPERSEDE: 1 }, deployment: null });
  expect(text).toMatch(/remember: 2 call\(s\), 0 error\(s\), avg [\d.]+ ms/);
});

test('only the operator sees the whole deployment', async () => {
  await (await newTenant()).data('list_memories');
  const { calls, deployment } = await operator.data('stats');
  expect(deployment.calls).toBeGreaterThan(calls);
  expect((await (await operator.principal({ role: 'member' })).data('stats')).deployment).toBeNull();
});

test('an approved change is counted, for the tenant as for its customer', async () => {
  const team = await newTenant();
  await state(team, { subject: 'state', value: 'Redux' });
  const { id } = await state(team, { subject: 'state', value: 'Zustand', confidence: 0.4 });
  await team.data('confirm_change', { memory_id: id });
  const actions = { ADD: 1, FLAG: 1, SUPERSEDE: 1 };
  expect((await team.data('stats')).actions).toEqual(actions);
  expect((await team.data('query_analytics', { user_id: 'default' })).actions).toEqual(actions);
});

test("a scoped key is shown none of the tenant's counts", async () => {
  const team = await newTenant();
  await state(team, { subject: 'plan', value: 'gold' }, { user_id: 'bob' });
  const { data, text } = await (await team.principal({ scopes: 'alice' })).call('stats');
  expect(data).toEqual({ tenant: team.tenant, scoped: true, deployment: null });
  expect(text).not.toContain('call(s)');
});
