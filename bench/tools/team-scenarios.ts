import { flagged, leaver } from './memory-scenarios.ts';
import type { Scenario, Turn } from './scenario.ts';

async function conversation({ admin, user_id, n }: Turn) {
  const conversation_id = `chat_${n}`;
  await admin.data('remember', { user_id, conversation_id, text: 'My parcel is late', verbatim: true });
  return { user_id, conversation_id };
}

/** A tenant may have only ten webhooks, so those of earlier turns go. */
async function hook({ admin, receiver }: Turn, path = '') {
  const { webhooks } = await admin.data('list_webhooks');
  for (const { id } of webhooks.slice(1)) await admin.data('delete_webhook', { webhook_id: id });
  return { url: receiver + path, events: ['memory.erased'] };
}

async function refusedDelivery(turn: Turn) {
  const { admin } = turn;
  const { id } = await admin.data('create_webhook', await hook(turn, '/refusing'));
  await admin.data('delete_all', await leaver(turn));
  const { deliveries } = await admin.data('list_webhook_deliveries', { webhook_id: id });
  return { delivery_id: deliveries[0].id };
}

async function heldReply(turn: Turn) {
  await turn.admin.data('configure_workspace', { require_approval: ['send_reply'] });
  const assistant = await turn.admin.principal({ grants: 'assistant:read,assistant:write' });
  const { action_id } = await assistant.data('send_reply', { ...(await conversation(turn)), text: 'It ships today' });
  return { action_id, decision: 'approve' };
}

async function revokedPerson({ admin, signIn, n }: Turn) {
  const { id } = await (await signIn(`person_${n}`)).data('get_access');
  await admin.data('revoke_principal', { principal_id: id });
  return { principal_id: id };
}

async function smallTenant(turn: Turn) {
  const admin = await turn.operator.newTenant();
  await leaver({ ...turn, admin });
  return { tenant: admin.tenant, confirm: admin.tenant };
}

/** The workspace tools, and administration. */
export const TEAM_SCENARIOS: Scenario[] = [
  { tool: 'search_knowledge', args: ({ fact }) => ({ query: fact.question }), expect: ({ fact }) => fact.value },
  { tool: 'ask_vayl', args: ({ fact }) => ({ question: fact.question }), expect: ({ fact }) => fact.value },
  { tool: 'search_tenant_records', args: ({ fact }) => ({ query: fact.entity }) },
  { tool: 'get_conversation_transcript', args: conversation, expect: 'parcel' },
  { tool: 'query_analytics' },
  { tool: 'get_tenant_overview' },
  { tool: 'whoami' },
  { tool: 'list_capabilities' },
  { tool: 'search_vayl_docs', args: () => ({ query: 'rotate the master key' }), expect: 'rotate' },
  { tool: 'send_vayl_mcp_feedback', args: () => ({ feedback: 'Search is quick' }) },
  { tool: 'acknowledge_escalation', args: async (turn) => ({ escalation_id: (await flagged(turn)).memory_id }) },
  { tool: 'send_reply', args: async (turn) => ({ ...(await conversation(turn)), text: 'It ships today' }) },
  { tool: 'pause_agent' },
  { tool: 'resume_agent' },
  { tool: 'decide_action', variant: 'approving a reply', args: heldReply, expect: 'Approved' },

  { tool: 'audit_checkpoint' },
  { tool: 'export_audit_log' },
  { tool: 'export_erasure_receipts' },
  { tool: 'get_retention' },
  { tool: 'set_retention', args: () => ({ days: 365 }) },
  { tool: 'get_slot_schema' },
  { tool: 'set_slot_schema', args: () => ({ preset: 'coding' }) },
  { tool: 'get_tenant_settings' },
  { tool: 'get_workspace_settings' },
  { tool: 'configure_workspace', args: () => ({ write_actions: true }) },
  { tool: 'list_actions' },
  { tool: 'list_feedback' },
  { tool: 'create_webhook', args: (turn) => hook(turn), expect: 'Created' },
  { tool: 'list_webhooks' },
  { tool: 'retry_webhook_delivery', args: refusedDelivery, expect: 'due again' },
  { tool: 'list_webhook_deliveries' },
  {
    tool: 'delete_webhook',
    args: async (turn) => ({ webhook_id: (await turn.admin.data('create_webhook', await hook(turn))).id }),
  },
  { tool: 'rotate_api_key', args: async ({ admin }) => ({ principal_id: (await admin.principal({})).id }) },
  { tool: 'reinstate_person', args: revokedPerson, expect: 'Reinstated' },
  { tool: 'get_access', expect: 'role: admin' },
  { tool: 'list_spaces', expect: 'fact(s)' },
  { tool: 'list_tenants', caller: 'operator', expect: ({ admin }) => admin.tenant },
  {
    tool: 'set_tenant_limits',
    caller: 'operator',
    args: ({ admin }) => ({ tenant: admin.tenant, key_rate_per_min: 0 }),
  },
  { tool: 'delete_tenant', variant: 'another, small one', caller: 'operator', args: smallTenant, expect: 'Deleted' },
];
