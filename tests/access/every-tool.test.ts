import { TOOLS, type Tool } from '@vayl/runtime';
import { expect, test } from 'vitest';
import { restClient } from '../support/rest.ts';
import { newTenant, replica } from '../support/suite.ts';
import { GRANTS, LOOPBACK, night, receiver } from '../workspace/desk.ts';

/** A tenant whose records all carry a marker, and a value for each required argument that aims at them. */
async function marked() {
  const { url } = await replica(LOOPBACK);
  const { key, tenant } = await newTenant();
  const admin = restClient(url, key);
  const inbox = await receiver(admin, ['reply.sent']);
  inbox.status = 503;
  await admin.data('configure_workspace', { write_actions: true, require_approval: ['pause_agent'] });
  const { escalation, conversation } = await night(admin, 'ann', 'zqmarker');
  const lead = await admin.principal({ name: 'zqmarker lead', grants: GRANTS });
  const held = await lead.data('pause_agent', { reason: 'zqmarker outage' });
  await lead.data('send_reply', { conversation_id: conversation, text: 'zqmarker reply' });
  await lead.data('send_vayl_mcp_feedback', { feedback: 'zqmarker feedback' });
  await admin.data('attest', { user_id: 'ann', subject: 'plan' });
  const { deliveries } = await admin.data('list_webhook_deliveries');

  const ids = {
    tenant,
    principal_id: lead.id,
    memory_id: escalation,
    escalation_id: escalation,
    conversation_id: conversation,
    action_id: held.action_id,
    webhook_id: inbox.webhook,
    delivery_id: deliveries[0].id,
    decision_id: 1,
    receipt_id: 1,
  };
  const words = {
    user_id: 'ann',
    subject: 'plan',
    question: 'Which plan?',
    query: 'plan',
    text: 'We use Redux for state',
    name: 'another',
    new_value: 'basic',
    action_summary: 'Upsell',
    feedback: 'Fine',
    confirm: tenant,
    decision: 'approve',
    mode: 'REVIEW',
    preset: 'clinical',
    url: (await admin.data('list_webhooks')).webhooks[0].url,
    events: ['memory.erased'],
    receipts: [],
    days: 1,
    older_than_days: 1,
  };
  return { admin, ids, words };
}

const argumentsOf = (tool: Tool): string[] => Object.keys(tool.schema.properties ?? {});

function pick(values: object, names: string[]): object {
  return Object.fromEntries(Object.entries(values).filter(([name]) => names.includes(name)));
}

test("no tool shows or changes anything of a tenant to another's admin who has its ids", async () => {
  const { admin, ids, words } = await marked();
  const records = () =>
    Promise.all([
      admin.data('list_memories', { user_id: 'ann' }),
      admin.data('search_tenant_records', { response_format: 'detailed' }),
      ...['list_actions', 'list_feedback', 'list_webhooks', 'get_tenant_settings'].map((tool) => admin.data(tool)),
    ]);
  const before = await records();
  const other = restClient(admin.url, (await newTenant()).key);
  await other.data('configure_workspace', { write_actions: true });

  for (const tool of TOOLS) {
    const { name, schema } = tool;
    const reply = await other.call(name, pick({ ...ids, ...words }, argumentsOf(tool)));
    const mustFindIt = tool.effect !== 'read' && schema.required?.some((argument) => argument in ids);
    expect(mustFindIt ? [403, 422] : [200, 403, 422], name).toContain(reply.status);
    expect(JSON.stringify(reply), name).not.toMatch(/zqmarker|Invalid arguments/);
  }

  expect(await records()).toEqual(before);
  const { principals } = await admin.data('list_principals');
  expect(principals).toMatchObject([{ status: 'active' }, { status: 'active', old_keys: [] }]);
});

test.each([null, '', ' '])('every optional argument of every tool may be %j', async (unset) => {
  const { admin, ids, words } = await marked();
  for (const tool of TOOLS) {
    const optional = Object.fromEntries(argumentsOf(tool).map((name) => [name, unset]));
    // These tools need one argument of several.
    const needed = [...(tool.schema.required ?? []), 'text', 'preset'].filter((name) => name in optional);
    const { status, text } = await admin.call(tool.name, { ...optional, ...pick({ ...ids, ...words }, needed) });
    expect([200, 403, 422], tool.name).toContain(status);
    expect(text, tool.name).not.toContain('Invalid arguments');
    if (tool.effect === 'destructive' && 'user_id' in optional && !needed.includes('user_id')) {
      expect(text, tool.name).toContain('a blank user_id is refused');
    }
  }
});
