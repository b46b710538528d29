import { flagged } from './memory-scenarios.ts';
import type { Scenario, Turn } from './scenario.ts';

async function conversation({ admin, user_id, n }: Turn) {
  const conversation_id = `chat_${n}`;
  await admin.data('remember', { user_id, conversation_id, text: 'My parcel is late', verbatim: true });
  return { user_id, conversation_id };
}

const hook = ({ receiver }: Turn) => ({ url: receiver, events: ['memory.erased'] });

/** The workspace tools, and the administration that is not a one-off. */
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
  { tool: 'list_webhooks' },
  { tool: 'list_webhook_deliveries' },
  {
    tool: 'delete_webhook',
    args: async (turn) => ({ webhook_id: (await turn.admin.data('create_webhook', hook(turn))).id }),
  },
  { tool: 'rotate_api_key', args: async ({ admin }) => ({ principal_id: (await admin.principal({})).id }) },
];
