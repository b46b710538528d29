import { beforeEach, expect, test } from 'vitest';
import { current, state } from '../support/memory.ts';
import type { RestClient } from '../support/rest.ts';
import { newTenant } from '../support/suite.ts';

let admin: RestClient & { id: string };
let member: RestClient;
beforeEach(async () => {
  admin = await newTenant();
  member = await admin.principal({ role: 'member' });
  await admin.data('set_slot_schema', { slots: [{ name: 'drug', multi: true, confirm: true }] });
});

const doubt = async (client, value) => (await state(client, { subject: 'region', value, confidence: 0.5 })).id;

test.each([
  ['confirm_change', 'Approved', 'drug=apixaban'],
  ['reject_change', 'Discarded', 'drug=warfarin'],
])('%s decides the gated changes of one message together, and records who did', async (tool, verb, left) => {
  await state(member, { subject: 'drug', value: 'warfarin' });
  const facts = [
    { subject: 'drug', value: 'warfarin', op: 'remove' },
    { subject: 'drug', value: 'apixaban' },
  ];
  const [stop, start] = (await member.data('remember', { text: 'Switch to apixaban', facts })).changes;
  expect(await member.text('pending_changes')).toContain(
    `2 change(s) awaiting approval:\n  #${stop.id} REMOVE drug: 'warfarin'\n     said: "Switch to apixaban"`,
  );
  expect((await member.call(tool, { memory_id: start.id })).status).toBe(403);
  expect(await admin.text(tool, { memory_id: start.id, decided_by: 'ward round' })).toContain(`${verb} #${start.id}`);
  expect(await current(admin)).toEqual([left]);
  expect(await admin.text('pending_changes')).toBe('No changes awaiting approval.');
  expect((await admin.data('get_memory', { memory_id: stop.id })).fact.review).toMatchObject({
    principal: admin.id,
    note: 'ward round',
  });
});

test('the queue comes in pages, and a proposal lapses when its target changes', async () => {
  await state(admin, { subject: 'region', value: 'eu' });
  const [us, ap] = [await doubt(admin, 'us'), await doubt(admin, 'ap')];
  const first = await member.data('pending_changes', { limit: 1 });
  expect(first.changes).toMatchObject([{ id: us, old: [{ value: 'eu' }], new_value: 'us', reason: 'low_confidence' }]);
  expect(await member.text('pending_changes', { cursor: first.next_cursor })).toContain(
    `#${ap} REPLACE region: 'eu' -> 'ap'`,
  );
  await member.data('confirm_change', { memory_id: us });
  expect((await member.call('confirm_change', { memory_id: ap })).text).toContain(`#${ap} is not awaiting approval`);
  expect((await member.data('check_before_act', { subject: 'region' })).safe).toBe(true);
});

test('each threshold blocks for its own reason', async () => {
  const codes = async (args) =>
    (await member.data('check_before_act', { subject: 'region', ...args })).reasons.map(({ code }) => code);
  expect(await codes({})).toEqual(['no_active_fact']);
  expect(await codes({ require_active: false })).toEqual([]);
  await state(admin, { subject: 'region', value: 'eu' }, { observed_at: '2020-01-01' });
  expect(await codes({ block_on_recent_change_days: 99_999 })).toEqual([]);
  expect(await codes({ max_staleness_days: 30, min_confidence: 0.99 })).toEqual(['low_confidence', 'stale']);
  await state(admin, { subject: 'region', value: 'us' });
  await doubt(admin, 'ap');
  expect(await codes({ block_on_recent_change_days: 1 })).toEqual(['flagged', 'recent_change']);
  expect(await codes({ block_on_flagged: false })).toEqual([]);
});

test('a withheld answer leaks nowhere, and an unrelated doubt withholds nothing unless it is critical', async () => {
  await state(admin, { subject: 'region', value: 'frankfurt' }, { metadata: { category: 'infra' } });
  await state(admin, { subject: 'editor', value: 'Helix' });
  await doubt(admin, 'oregon');
  const withheld = await member.call('safe_recall', { question: 'Which region?' });
  expect(withheld.text).toMatch(/^⛔ WITHHELD/);
  expect(JSON.stringify(withheld)).not.toMatch(/frankfurt|oregon/);
  const question = 'Which editor?';
  expect(await member.data('safe_recall', { question })).toMatchObject({
    safe: true,
    answer: expect.stringContaining('Helix'),
  });
  expect((await member.data('safe_recall', { question, critical_categories: ['infra'] })).answer).toBeNull();
});

test('a fact that may replace another blocks both, until the older one is stated again', async () => {
  for (const subject of ['cache', 'queue']) await state(admin, { subject, value: 'Redis' });
  const { id } = await state(admin, { subject: 'store', value: 'Valkey', replaces: 'Redis' });
  const codes = async (subject) => (await member.data('check_before_act', { subject })).reasons.map(({ code }) => code);
  expect(await codes('cache')).toEqual(['flagged']);
  await member.data('confirm_change', { memory_id: id });
  expect(await codes('cache')).toEqual(['may_replace']);
  await state(admin, { subject: 'cache', value: 'Redis' });
  expect([await codes('cache'), await codes('store')]).toEqual([[], ['may_replace']]);
});

test('an answer that only reads as news of an older fact is withheld', async () => {
  const admin = await newTenant();
  await admin.data('remember', { facts: [{ subject: 'rent', value: '$1,500' }] });
  await admin.data('remember', { text: 'The rent went up to $1,700.', verbatim: true });
  const question = 'How much is the rent?';
  expect((await admin.data('recall', { question })).answer).toContain('$1,700');
  const { safe, reasons } = await admin.data('safe_recall', { question });
  expect([safe, reasons.map(({ code }) => code)]).toEqual([false, ['may_replace']]);
});
