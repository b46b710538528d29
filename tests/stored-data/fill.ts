import { setTimeout as sleep } from 'node:timers/promises';
import { state } from '../support/memory.ts';
import type { RestClient } from '../support/rest.ts';
import type { Manifest } from './fixture.ts';

const ada = { user_id: 'ada' };

/** Stores some of every kind of data. Only add to it: the same checks read the fixtures of all releases. */
export async function fill(operator: RestClient, webhook: string): Promise<Pick<Manifest, 'keys' | 'checkpoint'>> {
  const admin = await operator.principal({ name: 'owner', role: 'admin', tenant: 'clinic' });
  const scoped = await admin.principal({ name: 'portal', scopes: 'ada' });
  const revoked = await admin.principal({ name: 'leaver' });
  await admin.data('revoke_principal', { principal_id: revoked.id });

  const waiting = await fillMemory(admin);
  await admin.data('record_decision', { ...ada, action_summary: 'Posted the letter', question: 'Which city?' });
  await admin.data('attest', { ...ada, subject: 'city' });
  await state(admin, { subject: 'city', value: 'Bergen' }, { user_id: 'bo' });
  await admin.data('delete_all', { user_id: 'bo' });
  await fillWorkspace(admin, waiting, webhook);

  const { checkpoint } = await admin.data('verify_audit');
  return { keys: { operator: operator.key, admin: admin.key, scoped: scoped.key, revoked: revoked.key }, checkpoint };
}

/** Resolves to the id of the change that is left waiting. */
async function fillMemory(admin: RestClient): Promise<number> {
  await admin.data('set_slot_schema', { slots: [{ name: 'allergy', aliases: ['allergies'], multi: true }] });
  await admin.data('set_reconcile_policy', { ...ada, mode: 'AUTHORITY', authority: { doctor: 5 } });
  const said = (text: string) => ({ ...ada, conversation_id: 'intake', speaker: 'Ada', text });
  await state(admin, { subject: 'city', value: 'Lisbon' }, { ...said('I live in Lisbon'), observed_at: '2020-01-01' });
  await state(admin, { subject: 'city', value: 'Zürich' }, { ...said('I moved to Zürich'), observed_at: '2022-01-01' });
  await state(admin, { subject: 'car', value: 'Civic' }, { ...ada, metadata: { seats: 5 }, idempotency_key: 'car' });
  for (const value of ['penicillin', 'latex', 'pollen']) await state(admin, { subject: 'allergy', value }, ada);
  await state(admin, { subject: 'allergy', value: 'pollen', op: 'remove' }, ada);
  await state(admin, { subject: 'note', value: 'Prefers morning visits', kind: 'note' }, ada);
  await state(admin, { subject: 'visit', value: 'annual checkup', kind: 'event' }, ada);
  await state(admin, { subject: 'dose', value: '5 mg' }, ada);
  return (await state(admin, { subject: 'dose', value: '50 mg', confidence: 0.4 }, ada)).id;
}

async function fillWorkspace(admin: RestClient, escalation: number, webhook: string): Promise<void> {
  await admin.data('configure_workspace', { write_actions: true, require_approval: ['pause_agent'] });
  await admin.data('create_webhook', { url: webhook, events: ['reply.sent'] });
  const lead = await admin.principal({ name: 'lead', grants: 'assistant:read,assistant:write', monthly_budget: 1000 });
  await lead.data('acknowledge_escalation', { escalation_id: escalation });
  await lead.data('send_reply', { conversation_id: 'intake', text: 'Your address is updated.' });
  await lead.data('pause_agent');
  await lead.data('ask_vayl', { question: 'Which city?' });
  await lead.data('send_vayl_mcp_feedback', { feedback: 'Transcripts need dates.' });
  await admin.data('recall', { ...ada, agent_id: 'faq', question: 'Is parking free?' });
  while ((await admin.data('list_webhook_deliveries')).deliveries[0].status === 'pending') await sleep(100);
}
