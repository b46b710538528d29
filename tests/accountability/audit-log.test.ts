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
