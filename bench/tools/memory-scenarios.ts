import { word } from '../load/sample-facts.ts';
import type { Scenario, Turn } from './scenario.ts';

const space = ({ user_id }: Turn) => ({ user_id });
const asking = ({ user_id, fact }: Turn) => ({ user_id, question: fact.question });
const about = ({ user_id, fact }: Turn) => ({ user_id, subject: fact.subject });
const itsValue = ({ fact }: Turn): string => fact.value;

/** Stores a fact that the sample facts do not touch. */
async function extra({ admin, user_id, n }: Turn, value = 'one', confidence = 0.95) {
  const subject = `extra_${n}`;
  const { changes } = await admin.data('remember', { user_id, facts: [{ subject, value, confidence }] });
  return { user_id, subject, memory_id: changes[0].id as number };
}

async function byId(turn: Turn) {
  const { user_id, memory_id } = await extra(turn);
  return { user_id, memory_id };
}

/** A new user with one fact. */
export async function leaver(turn: Turn) {
  const { user_id } = await extra({ ...turn, user_id: `leaver_${turn.n}` });
  return { user_id };
}

async function erasedSubject(turn: Turn) {
  const { user_id, subject } = await extra(turn);
  const { receipt_id } = await turn.admin.data('delete', { user_id, subject });
  return { receipts: [(await turn.admin.data('verify_receipt', { receipt_id })).receipt] };
}

export async function flagged(turn: Turn) {
  await extra(turn);
  const { user_id, memory_id } = await extra(turn, 'two', 0.5);
  return { user_id, memory_id };
}

const says = ({ n }: Turn, version: number): string => `The runtime of ${word(n, 5)} is ${word(n + version, 7)}.`;

export const MEMORY_SCENARIOS: Scenario[] = [
  { tool: 'recall', args: asking, expect: itsValue },
  { tool: 'recall_related', args: asking, expect: itsValue },
  { tool: 'safe_recall', args: asking, expect: itsValue },
  { tool: 'check_before_act', args: about, expect: 'SAFE' },
  { tool: 'get_memory', args: ({ user_id, fact }) => ({ user_id, memory_id: fact.id }), expect: itsValue },
  { tool: 'history', args: about, expect: itsValue },
  { tool: 'list_memories', args: space, expect: '•' },
  { tool: 'get_context', args: space, expect: 'Current facts' },
  { tool: 'export_memory', args: space, expect: 'facts' },
  {
    tool: 'remember',
    variant: 'new, as text',
    args: (turn) => ({ ...space(turn), text: says(turn, 0) }),
    expect: '[ADD]',
  },
  {
    tool: 'remember',
    variant: 'change, as text',
    async args(turn) {
      await turn.admin.data('remember', { ...space(turn), text: says(turn, 0) });
      return { ...space(turn), text: says(turn, 1) };
    },
    expect: '[SUPERSEDE]',
  },
  {
    tool: 'remember',
    variant: 'new, as facts',
    args: ({ user_id, n }) => ({ user_id, facts: [{ subject: `given_${n}`, value: word(n) }] }),
    expect: '[ADD]',
  },
  { tool: 'update_memory', args: async (turn) => ({ ...(await byId(turn)), new_value: 'two' }), expect: 'Updated' },
  { tool: 'forget', variant: 'by id', args: byId, expect: 'Retracted' },
  {
    tool: 'forget',
    variant: 'by text',
    async args(turn) {
      await extra(turn, word(turn.n, 8));
      return { ...space(turn), text: `We dropped ${word(turn.n, 8)}` };
    },
    expect: 'Retracted',
  },
  { tool: 'confirm_change', args: flagged, expect: 'Approved' },
  { tool: 'reject_change', args: flagged, expect: 'Discarded' },
  { tool: 'pending_changes', args: space },
  { tool: 'set_reconcile_policy', args: (turn) => ({ ...space(turn), mode: 'RECENCY' }) },
  { tool: 'get_reconcile_policy', args: space },
  { tool: 'record_decision', args: (turn) => ({ ...asking(turn), action_summary: 'Deployed' }), expect: 'recorded' },
  { tool: 'explain_decision', args: (turn) => ({ ...space(turn), decision_id: 1 }), expect: 'Deployed' },
  { tool: 'attest', args: about, expect: itsValue },
  { tool: 'verify_receipt', args: () => ({ receipt_id: 1 }), expect: '✓ VALID' },
  { tool: 'audit_log' },
  { tool: 'verify_audit', expect: 'INTACT' },
  { tool: 'export_public_key' },
  {
    tool: 'delete',
    args: async (turn) => ({ ...space(turn), subject: (await extra(turn)).subject }),
    expect: 'Erased',
  },
  {
    tool: 'delete_all',
    variant: 'another, small user',
    args: leaver,
    expect: 'Erased',
  },
  { tool: 'replay_erasure_receipts', variant: 'of one subject', args: erasedSubject, expect: 'Replayed 1' },
  { tool: 'purge_expired', args: (turn) => ({ ...space(turn), older_than_days: 30 }), expect: 'Purged' },
  { tool: 'create_principal', args: ({ n }) => ({ name: `agent ${n}` }) },
  { tool: 'list_principals' },
  { tool: 'revoke_principal', args: async ({ admin }) => ({ principal_id: (await admin.principal({})).id }) },
  { tool: 'license_status' },
  { tool: 'stats' },
  { tool: 'health' },
];
