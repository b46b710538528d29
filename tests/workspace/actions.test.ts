import { expect, test } from 'vitest';
import { newTenant } from '../support/suite.ts';
import { assistant, GRANTS, night } from './desk.ts';

async function desk(require_approval: string[] = []) {
  const admin = await newTenant();
  await admin.data('configure_workspace', { write_actions: true, require_approval });
  const { escalation, conversation } = await night(admin, 'alice', 'platinum');
  const reply = { conversation_id: conversation, text: 'You are on the platinum plan.' };
  return {
    admin,
    escalation,
    reply,
    lead: await admin.principal({ grants: GRANTS }),
    // The shared server allows no private network, so nothing is ever sent here.
    addChannel: () => admin.data('create_webhook', { url: 'https://localhost/hook', events: ['reply.sent'] }),
    async replies(): Promise<object[]> {
      const { messages } = await admin.data('get_conversation_transcript', { conversation_id: conversation });
      return messages.filter((message: { reply: boolean }) => message.reply);
    },
  };
}

test('an action that needs approval is advertised, waits for another principal, and runs exactly once', async () => {
  const { admin, lead, reply, addChannel, replies } = await desk(['send_reply']);
  await addChannel();
  const { tools } = await (await assistant(lead)).client.listTools();
  expect(tools.filter(({ _meta }) => _meta?.['vayl/requiresApproval'])).toMatchObject([{ name: 'send_reply' }]);

  const { action_id } = await lead.data('send_reply', reply);
  expect(await lead.data('send_reply', reply)).toEqual({ status: 'waiting', action_id });
  expect((await admin.data('list_actions')).actions).toMatchObject([{ arguments: reply, requested_by: lead.id }]);

  const approval = { action_id, decision: 'approve' };
  expect((await lead.call('decide_action', approval)).status).toBe(403);
  expect((await (await admin.principal({ role: 'agent' })).call('decide_action', approval)).status).toBe(403);
  expect((await (await admin.principal({ scopes: 'bob' })).call('decide_action', approval)).status).toBe(422);
  expect(await replies()).toEqual([]);

  const approvals = await Promise.all([1, 2, 3, 4].map(() => admin.call('decide_action', approval)));
  expect(approvals.map(({ status }) => status).sort()).toEqual([200, 422, 422, 422]);
  expect(await replies()).toMatchObject([{ text: reply.text, principal: lead.id }]);
  expect((await admin.data('list_webhook_deliveries')).deliveries).toHaveLength(1);
});

test('a rejected action never runs, and none runs once write actions are off', async () => {
  const { admin, lead } = await desk(['pause_agent']);
  const rejected = await lead.data('pause_agent');
  await admin.data('decide_action', { action_id: rejected.action_id, decision: 'reject' });
  expect((await admin.call('decide_action', { action_id: rejected.action_id, decision: 'approve' })).status).toBe(422);

  const { action_id } = await lead.data('pause_agent');
  await admin.data('configure_workspace', { write_actions: false });
  expect((await admin.call('decide_action', { action_id, decision: 'approve' })).status).toBe(403);
  expect((await admin.data('get_tenant_overview')).paused).toBeNull();
});

test.each([false, true])('the action of a revoked principal can only be rejected (erased: %s)', async (erase) => {
  const { admin, lead } = await desk(['pause_agent']);
  const { action_id } = await lead.data('pause_agent');
  await admin.data('revoke_principal', { principal_id: lead.id, erase });
  const approval = await admin.call('decide_action', { action_id, decision: 'approve' });
  expect(approval).toMatchObject({ status: 403, text: expect.stringContaining('revoked') });
  expect((await admin.data('get_tenant_overview')).paused).toBeNull();
  expect((await admin.data('decide_action', { action_id, decision: 'reject' })).status).toBe('rejected');
});

test('a reply with no channel to carry it is refused', async () => {
  const { lead, reply, replies } = await desk();
  expect(await lead.call('send_reply', reply)).toMatchObject({
    status: 422,
    text: expect.stringContaining('no channel'),
  });
  expect(await replies()).toEqual([]);
});

test('an escalation stays with whoever took it first, and closes when its change is decided', async () => {
  const { admin, lead, escalation: escalation_id } = await desk();
  await lead.data('acknowledge_escalation', { escalation_id });
  expect(await admin.data('acknowledge_escalation', { escalation_id })).toMatchObject({ acknowledged_by: lead.id });
  expect(await admin.data('get_tenant_overview')).toMatchObject({ open_escalations: 1, unacknowledged_escalations: 0 });

  await lead.data('reject_change', { user_id: 'alice', memory_id: escalation_id });
  expect((await admin.data('get_tenant_overview')).open_escalations).toBe(0);
});

test('a paused agent can read, but cannot write, act or resume itself, while people carry on', async () => {
  const { admin, lead } = await desk();
  const agent = await admin.principal({ role: 'agent', grants: GRANTS });
  const write = { user_id: 'alice', facts: [{ subject: 'city', value: 'Oslo' }] };
  await lead.data('pause_agent');

  expect((await agent.call('remember', write)).status).toBe(403);
  expect((await agent.call('resume_agent')).status).toBe(403);
  expect((await lead.call('remember', write)).status).toBe(200);
  expect(await agent.text('recall', { user_id: 'alice', question: 'Which city?' })).toContain('Oslo');

  const check = { user_id: 'alice', subject: 'city' };
  const blocked = { safe: false, reasons: [{ code: 'paused' }] };
  expect(await agent.data('check_before_act', check)).toMatchObject(blocked);
  expect(await agent.data('safe_recall', { user_id: 'alice', question: 'Which city?' })).toMatchObject(blocked);
  expect((await lead.data('check_before_act', check)).safe).toBe(true);
  await lead.data('resume_agent');
  expect((await agent.data('check_before_act', check)).safe).toBe(true);
});

test("a customer's questions, held replies and queued events are exported, and erased with a subject or the user", async () => {
  const { admin, lead, reply, addChannel } = await desk();
  await addChannel();
  await admin.data('recall', { user_id: 'alice', agent_id: 'new', question: 'Any allergies?' });
  await lead.data('send_reply', reply);
  await admin.data('configure_workspace', { require_approval: ['send_reply'] });
  await lead.data('send_reply', reply);

  const exported = () => admin.data('export_memory', { user_id: 'alice' });
  expect(await exported()).toMatchObject({
    unanswered_questions: [{ asked: 1 }, { asked: 1 }],
    held_actions: [{ arguments: reply }],
    webhook_deliveries: [{ payload: { data: reply } }],
  });

  await admin.data('delete', { user_id: 'alice', subject: 'plan' });
  expect(JSON.stringify(await exported())).not.toContain('platinum plan');

  await admin.data('delete_all', { user_id: 'alice' });
  await admin.data('recall', { user_id: 'alice', question: 'Which plan?' });
  expect((await admin.data('search_tenant_records')).records).toEqual([]);
  expect(await exported()).toMatchObject({ unanswered_questions: [], held_actions: [], webhook_deliveries: [] });
});

test('a purge of old messages leaves the conversation with those that remain', async () => {
  const admin = await newTenant();
  const say = (text: string, more = {}) => admin.data('remember', { conversation_id: 'c1', text, ...more });
  await say('Hello!');
  await say('Thanks!', { observed_at: '2020-01-01' });
  await admin.data('purge_expired', { older_than_days: 30 });
  expect((await admin.data('search_tenant_records', { types: ['conversation'] })).records).toMatchObject([
    { details: { messages: 1, last_message: { text: 'Hello!' } } },
  ]);
});

test("an action or a transcript asked for without a user_id is in that customer's audit log", async () => {
  const { admin, lead, reply, escalation, addChannel, replies } = await desk(['send_reply']);
  await addChannel();
  await lead.data('acknowledge_escalation', { escalation_id: escalation });
  const { action_id } = await lead.data('send_reply', reply);
  await admin.data('decide_action', { action_id, decision: 'approve' });
  await replies();

  const { entries } = await admin.data('audit_log', { user_id: 'alice', limit: 4 });
  const newestFirst = ['get_conversation_transcript', 'decide_action', 'send_reply', 'acknowledge_escalation'];
  expect(entries).toMatchObject(newestFirst.map((action) => ({ action, space: { user_id: 'alice' } })));
});
