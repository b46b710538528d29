import { expect, onTestFinished, test, vi } from 'vitest';
import { PATIENTLY } from '../support/patience.ts';
import { restClient } from '../support/rest.ts';
import { startServer } from '../support/server.ts';
import { ownServer } from '../support/suite.ts';
import { assistant, GRANTS, LOOPBACK, night, receiver } from './desk.ts';

test("a support lead's morning ends with a signed reply delivered, through an outage and a restart", async () => {
  const server = await ownServer(LOOPBACK);
  const admin = server.operator;
  await admin.data('configure_workspace', { write_actions: true });
  const channel = await receiver(admin, ['reply.sent']);
  const agent = await admin.principal({ role: 'agent' });
  const { escalation, conversation: conversation_id } = await night(agent, 'alice', 'platinum');
  const key = await admin.principal({ name: 'lead', grants: GRANTS });
  const lead = await assistant(key);

  const triage = await lead.prompt('morning_triage');
  expect(triage).toContain('Open escalations: 1 (1 unacknowledged)');
  for (const item of [`escalation #${escalation}`, 'chat-alice', 'platinum seats', 'platinum Friday', 'parking']) {
    expect(triage).toContain(item);
  }
  const explanation = await lead.prompt('explain_agent_reply', { conversation_id });
  expect(explanation).toMatch(/I am on the platinum plan.*platinum plan \(#\d+, ACTIVE\).*trial \(#\d+, FLAGGED/s);
  expect(await lead.prompt('draft_knowledge_from_gaps')).toContain('Is parking free near platinumville?');
  expect(await lead.text('ask_vayl', { question: 'Which plan is Alice on?' })).toMatch(/^.*platinum plan \[1\]/);

  await lead.text('acknowledge_escalation', { escalation_id: escalation });
  expect(await lead.text('search_tenant_records', { types: ['escalation'] })).toContain(`with ${key.id}`);

  await lead.text('pause_agent', { reason: 'Wrong prices' });
  const write = { user_id: 'alice', facts: [{ subject: 'city', value: 'Oslo' }] };
  expect(await agent.call('remember', write)).toMatchObject({ status: 403, text: expect.stringContaining('paused') });
  await lead.text('resume_agent');
  expect((await agent.call('remember', write)).status).toBe(200);

  channel.status = 'down';
  await lead.text('send_reply', { conversation_id, text: 'You are still on platinum.' });
  expect(await lead.text('get_conversation_transcript', { conversation_id })).toMatch(/reply sent.*still on platinum/);
  const attempts = async (client = admin) => (await client.data('list_webhook_deliveries')).deliveries[0].attempts;
  await vi.waitFor(async () => expect((await attempts())[0]).toMatchObject({ status: null }), PATIENTLY);
  await server.stop();

  channel.status = 204;
  const restarted = await startServer(server.env, server.key);
  onTestFinished(async () => void (await restarted.stop()));
  await vi.waitFor(async () => {
    expect((await attempts(restClient(restarted.url, server.key))).at(-1)).toMatchObject({ status: 204 });
  }, PATIENTLY);
  expect(channel.received).toMatchObject([
    {
      type: 'reply.sent',
      data: { conversation_id, user_id: 'alice', text: 'You are still on platinum.', sent_by: key.id },
    },
  ]);
});
