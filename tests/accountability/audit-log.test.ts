import { expect, test } from 'vitest';
import { state } from '../support/memory.ts';
import { newTenant } from '../support/suite.ts';

test('a recall across users shows in the audit log of each', async () => {
  const admin = await newTenant();
  await state(admin, { subject: 'deploy_day', value: 'Tuesday' }, { user_id: 'team' });
  await admin.text('recall', { question: 'Which deploy day?', user_id: 'ana', also_user_ids: ['team', 'team', 'ana'] });
  const recalls = async (user_id) => (await admin.text('audit_log', { user_id })).match(/ {2}recall {2}.*/g);
  expect(await recalls('team')).toEqual([expect.stringMatching(/ team .*shared=true.*deploy_day = Tuesday$/)]);
  expect(await recalls('ana')).toHaveLength(1);
  expect(await admin.text('verify_audit')).toContain('INTACT');
});

test('an entry with no stored space names its user, until they are erased', async () => {
  const admin = await newTenant();
  await state(admin, { subject: 'editor', value: 'Helix' }, { user_id: 'anastasia' });
  await admin.text('list_memories', { user_id: 'anastasia', agent_id: 'unused' });
  expect(await admin.text('audit_log')).toMatch(/list_memories .* user:anastasia/);
  await admin.text('delete_all', { user_id: 'anastasia' });
  expect(JSON.stringify(await admin.data('audit_log'))).not.toContain('anastasia');
});
