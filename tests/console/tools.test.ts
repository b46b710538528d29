import { expect, test } from 'vitest';
import { newTenant } from '../support/suite.ts';

const plan = (value: string, confidence = 0.95) => [{ subject: 'plan', value, confidence }];

test('any role can ask what it may do', async () => {
  const admin = await newTenant();
  const auditor = await admin.principal({ name: 'audit', role: 'auditor', scopes: 'ana' });
  expect(await auditor.data('get_access')).toEqual({
    tenant: admin.tenant,
    id: auditor.id,
    name: 'audit',
    role: 'auditor',
    capabilities: ['verify'],
    grants: [],
    scopes: ['ana'],
    operator: false,
  });
  expect(await admin.text('get_access')).toContain('Grants: assistant:read, assistant:write');
});

test('spaces are listed latest first, with what waits in each', async () => {
  const admin = await newTenant();
  await admin.data('remember', { user_id: 'ana', facts: plan('Free') });
  await admin.data('remember', { user_id: 'ana', facts: plan('Pro', 0.4) });
  await admin.data('remember', { user_id: 'bo', agent_id: 'bot', facts: plan('Team') });

  expect((await admin.data('list_spaces')).spaces).toMatchObject([
    { user_id: 'bo', agent_id: 'bot', facts: 1, waiting: 0 },
    { user_id: 'ana', agent_id: '', facts: 2, waiting: 1 },
  ]);
  expect(await admin.data('list_spaces', { only_waiting: true })).toMatchObject({
    spaces: [{ user_id: 'ana' }],
    complete: true,
  });
  expect(await admin.text('list_spaces', { limit: 1 })).toContain('There are more');

  await admin.data('delete_all', { user_id: 'bo' });
  expect((await admin.data('list_spaces')).spaces).toMatchObject([{ user_id: 'ana' }]);
});

test('a caller is shown only the spaces that it may read', async () => {
  const admin = await newTenant();
  for (const user_id of ['ana', 'bo']) await admin.data('remember', { user_id, facts: plan('Free') });
  const scoped = await admin.principal({ role: 'viewer', scopes: 'ana' });

  expect((await scoped.data('list_spaces')).spaces).toMatchObject([{ user_id: 'ana' }]);
  expect((await scoped.call('list_spaces', { user_id: 'bo' })).status).toBe(403);
  expect((await admin.call('list_spaces', {}, { 'x-vayl-user': 'bo' })).data.spaces).toMatchObject([{ user_id: 'bo' }]);
  expect((await (await admin.principal({ role: 'auditor' })).call('list_spaces')).status).toBe(403);
  expect((await (await newTenant()).data('list_spaces')).spaces).toEqual([]);
});
