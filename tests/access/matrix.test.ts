import { expect, test } from 'vitest';
import { current, state } from '../support/memory.ts';
import { newTenant, shared } from '../support/suite.ts';

const ROLES = {
  admin: 'read write delete verify approve admin',
  member: 'read write delete verify approve',
  agent: 'read write verify',
  viewer: 'read verify',
  auditor: 'verify',
};

const S = { user_id: 'ann' };
const question = 'Which region?';

/** Name, capability, effect, whether it may call a model, and arguments that aim at these ids. */
const tools = ({ fact = 1, proposal = 1, decision = 1, receipt = 1, principal = 'none' } = {}) => [
  ['recall', 'read', 'read', true, { ...S, question }],
  ['recall_related', 'read', 'read', true, { ...S, question }],
  ['safe_recall', 'read', 'read', true, { ...S, question }],
  ['get_memory', 'read', 'read', false, { ...S, memory_id: fact }],
  ['history', 'read', 'read', false, { ...S, subject: 'region' }],
  ['list_memories', 'read', 'read', false, S],
  ['check_before_act', 'read', 'read', false, { ...S, subject: 'region' }],
  ['pending_changes', 'read', 'read', false, S],
  ['get_reconcile_policy', 'read', 'read', false, S],
  ['export_memory', 'read', 'read', false, S],
  ['explain_decision', 'verify', 'read', false, { ...S, decision_id: decision }],
  ['verify_receipt', 'verify', 'read', false, { receipt_id: receipt }],
  ['verify_audit', 'verify', 'read', false, {}],
  ['export_public_key', 'verify', 'read', false, {}],
  ['audit_log', 'verify', 'read', false, S],
  ['license_status', 'verify', 'read', false, {}],
  ['stats', 'verify', 'read', false, {}],
  ['health', 'verify', 'read', true, {}],
  ['list_principals', 'admin', 'read', false, {}],
  ['record_decision', 'write', 'write', true, { ...S, action_summary: 'Deploy', question }],
  ['attest', 'write', 'write', false, { ...S, subject: 'region' }],
  ['confirm_change', 'approve', 'write', false, { ...S, memory_id: proposal }],
  ['reject_change', 'approve', 'write', false, { ...S, memory_id: proposal }],
  ['update_memory', 'write', 'write', true, { ...S, memory_id: fact, new_value: 'oslo' }],
  ['forget', 'write', 'write', true, { ...S, memory_id: fact }],
  ['remember', 'write', 'write', true, { ...S, facts: [{ subject: 'region', value: 'lima' }] }],
  ['set_reconcile_policy', 'admin', 'write', false, { ...S, mode: 'REVIEW' }],
  ['create_principal', 'admin', 'write', false, { name: 'another' }],
  ['revoke_principal', 'admin', 'destructive', false, { principal_id: principal }],
  ['delete', 'delete', 'destructive', false, { ...S, subject: 'region' }],
  ['purge_expired', 'admin', 'destructive', false, { ...S, older_than_days: 1, include_active: true }],
  ['delete_all', 'admin', 'destructive', false, S],
];

/** A tenant in which everything that a tool can show carries the marker. */
async function marked() {
  const admin = await newTenant();
  const fact = await state(admin, { subject: 'region', value: 'marker town' }, S);
  const proposal = await state(admin, { subject: 'region', value: 'marker city', confidence: 0.5 }, S);
  const number = async (tool, args) => Number(/#(\d+)/.exec(await admin.text(tool, { ...S, ...args }))[1]);
  const decision = await number('record_decision', { action_summary: 'marker move', question });
  const receipt = await number('attest', { subject: 'region' });
  const bystander = await admin.principal({ name: 'marker key' });
  return {
    admin,
    bystander,
    ids: { fact: fact.id, proposal: proposal.id, decision, receipt, principal: bystander.id },
  };
}

test('tools/list has exactly the 32 memory tools, annotated and plainly described', async () => {
  const response = await fetch(`${shared.url}/mcp`, {
    method: 'POST',
    headers: {
      authorization: `Bearer ${shared.key}`,
      'content-type': 'application/json',
      accept: 'application/json, text/event-stream',
    },
    body: JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/list' }),
  });
  const listed = JSON.parse(/^data: (.*)$/m.exec(await response.text())[1]).result.tools;
  const annotated = listed.map(({ name, annotations: hints }) => {
    const effect = hints.readOnlyHint ? 'read' : hints.destructiveHint === false ? 'write' : 'destructive';
    return [name, effect, hints.openWorldHint];
  });
  expect(annotated).toHaveLength(32);
  expect(annotated.sort()).toEqual(
    tools()
      .map(([name, , effect, openWorld]) => [name, effect, openWorld])
      .sort(),
  );

  for (const { name, title, description, inputSchema, annotations } of listed) {
    expect(title, name).toBeTruthy();
    expect(description.length, name).toBeLessThan(2048);
    expect(inputSchema.type, name).toBe('object');
    if (annotations.destructiveHint) expect(annotations.idempotentHint, name).toBe(true);
    JSON.stringify(inputSchema, (key, value) => {
      expect(key, name).not.toMatch(/^(\$ref|\$schema|anyOf|oneOf|allOf)$/);
      if (value?.type === 'array') expect(value.items, name).toBeDefined();
      return value;
    });
  }
});

test.each(Object.keys(ROLES))('the role %s may use its own tools, and only within its scope', async (role) => {
  const { admin, ids } = await marked();
  const scoped = (scopes) => admin.principal({ role, ...(role !== 'admin' && { scopes }) });
  const [inside, outside] = [await scoped('ann'), await scoped('bob')];
  const may = (capability) => ROLES[role].split(' ').includes(capability);

  for (const [name, capability, , , args] of tools(ids)) {
    if (role !== 'admin') {
      const refused = await outside.call(name, args);
      if (args.user_id || !may(capability)) expect(refused.status, `${name} out of scope`).toBe(403);
      expect(JSON.stringify(refused), `${name} out of scope`).not.toContain('marker');
    }
    const reply = await inside.call(name, args);
    // An id may have been used up by an earlier tool, which is answered with 422.
    expect(may(capability) ? [200, 422] : [403], name).toContain(reply.status);
    expect(reply.text, name).not.toContain('Invalid arguments');
    if (!may('read')) expect(JSON.stringify(reply), name).not.toContain('marker');
  }
});

test("another tenant's admin sees and changes nothing, with the same user and the right ids", async () => {
  const { admin, bystander, ids } = await marked();
  const other = await newTenant();
  const before = await admin.data('list_memories', S);
  await state(other, { subject: 'tenant', value: 'ours' }, { user_id: 'ann', metadata: { tenant: admin.tenant } });
  for (const [name, , , , args] of tools(ids)) {
    const reply = await other.call(name, args);
    expect([200, 422], name).toContain(reply.status);
    expect(JSON.stringify(reply), name).not.toContain('marker');
  }
  expect(await admin.data('list_memories', S)).toEqual(before);
  expect(await current(bystander, S)).toEqual(['region=marker town']);
  expect((await admin.data('get_reconcile_policy', S)).mode).toBe('RECENCY');
  expect(await admin.text('verify_receipt', { receipt_id: ids.receipt })).toMatch(/^✓ VALID/);
});
