import { expect, test } from 'vitest';
import { newTenant } from '../support/suite.ts';
import { assistant, GRANTS, night } from './desk.ts';

const WRITE_TOOLS = ['acknowledge_escalation', 'pause_agent', 'resume_agent', 'send_reply'];

test('write tools are absent unless the tenant, the grant, the role and the endpoint all allow them', async () => {
  const admin = await newTenant();
  const lead = await admin.principal({ grants: GRANTS });
  const expectReadOnly = async (connection: Awaited<ReturnType<typeof assistant>>) => {
    expect(await connection.tools()).toHaveLength(10);
    await expect(connection.call('pause_agent')).rejects.toThrow("Unknown tool 'pause_agent'");
  };
  await expectReadOnly(await assistant(lead));
  expect(await lead.call('pause_agent')).toMatchObject({ status: 403, text: expect.stringContaining('are off') });

  await admin.data('configure_workspace', { write_actions: true });
  expect(await (await assistant(lead)).tools()).toEqual(expect.arrayContaining(WRITE_TOOLS));
  await expectReadOnly(await assistant(lead, '/api/mcp/readonly'));
  await expectReadOnly(await assistant(await admin.principal({ grants: 'assistant:read' })));
  await expectReadOnly(await assistant(await admin.principal({ role: 'viewer', grants: GRANTS })));
  expect((await admin.data('get_tenant_overview')).paused).toBeNull();
});

test('a key without the grant gets nothing, and an auditor gets no memory text', async () => {
  const admin = await newTenant();
  await night(admin, 'alice', 'platinum');
  const stranger = await assistant(await admin.principal({}));
  expect(await stranger.call('whoami')).toMatchObject({
    isError: true,
    text: expect.stringContaining('assistant:read'),
  });
  await expect(stranger.prompt('morning_triage')).rejects.toThrow('Access denied');

  const auditor = await admin.principal({ role: 'auditor', grants: 'assistant:read' });
  expect((await auditor.call('query_analytics')).status).toBe(200);
  expect((await auditor.call('search_tenant_records')).status).toBe(403);
  expect((await auditor.call('ask_vayl', { question: 'Which plan?' })).status).toBe(403);
});

test('a key scoped to one customer sees no other in any search, transcript, count or prompt', async () => {
  const admin = await newTenant();
  await admin.data('configure_workspace', { write_actions: true });
  await night(admin, 'alice', 'platinum');
  const bob = await night(admin, 'bob', 'obsidian');
  await admin.data('pause_agent', { reason: 'bob complained' });
  const scoped = await admin.principal({ scopes: 'alice', grants: GRANTS });
  const lead = await assistant(scoped);

  const everything = { response_format: 'detailed', max_results: 100 };
  const seen = [
    await lead.text('search_tenant_records', everything),
    await lead.text('search_tenant_records', { query: 'plan price parking seats Friday', ...everything }),
    await lead.text('search_knowledge', { query: 'obsidian plan', ...everything }),
    await lead.text('ask_vayl', { question: 'Which plan is bob on, and are the agents paused?' }),
    await lead.prompt('morning_triage'),
    await lead.prompt('draft_knowledge_from_gaps'),
  ];
  for (const text of seen) {
    expect(text).toContain('platinum');
    expect(text).not.toMatch(/bob|obsidian/);
  }
  for (const query of ['bob', 'chat-bob']) {
    expect(await lead.text('search_tenant_records', { query })).not.toMatch(/bob|obsidian/);
  }
  expect(await scoped.data('get_tenant_overview')).toMatchObject({
    customers: 1,
    facts: 4,
    open_escalations: 1,
    recent_conversations: 1,
    recent_unanswered_questions: 1,
  });
  expect(await scoped.data('query_analytics')).toMatchObject({
    totals: { calls: 6, unanswered: 1, actions: 4, mean_latency_ms: null },
  });

  const transcript = (conversation_id: string) => scoped.call('get_conversation_transcript', { conversation_id });
  expect((await transcript('chat-bob')).text).toBe((await transcript('chat-zed')).text.replace('zed', 'bob'));
  expect((await scoped.call('search_knowledge', { query: 'plan', user_id: 'bob' })).status).toBe(403);
  expect((await scoped.call('acknowledge_escalation', { escalation_id: bob.escalation })).status).toBe(422);
  expect((await scoped.call('resume_agent')).status).toBe(403);
});

test("another tenant's records are never found", async () => {
  const [ours, theirs] = await Promise.all([newTenant(), newTenant()]);
  await night(theirs, 'alice', 'platinum');
  expect((await ours.data('search_tenant_records')).records).toEqual([]);
  expect((await ours.data('search_knowledge', { query: 'platinum plan' })).facts).toEqual([]);
  expect((await ours.data('query_analytics')).actions).toEqual({});
});

test('whoami and list_capabilities describe the connection', async () => {
  const admin = await newTenant();
  const always = { days: ['sun', 'mon', 'tue', 'wed', 'thu', 'fri', 'sat'], open: '00:00', close: '24:00' };
  await admin.data('configure_workspace', { write_actions: true, business_hours: { periods: [always] } });
  await admin.data('create_webhook', { url: 'https://localhost/hook?token=hush', events: ['reply.sent'] });
  const lead = await assistant(await admin.principal({ grants: GRANTS, monthly_budget: 50 }), '/api/mcp/readonly');

  expect(await lead.text('whoami')).toMatch(new RegExp(`${admin.tenant}.*Endpoint: readonly.*49 of 50 calls`, 's'));
  const capabilities = await lead.text('list_capabilities', { response_format: 'detailed' });
  expect(capabilities).toMatch(/webhook to localhost.*open now.*send_reply: this endpoint is read-only/s);
  expect(capabilities).not.toContain('hush');
});
