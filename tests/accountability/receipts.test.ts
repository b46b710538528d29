import { beforeEach, expect, test } from 'vitest';
import { state } from '../support/memory.ts';
import type { RestClient } from '../support/rest.ts';
import { newTenant } from '../support/suite.ts';

const ada = { user_id: 'ada' };
const decision = { action_summary: 'Prescribed ibuprofen', question: 'Which allergy?', ...ada };

let clinic: RestClient;
beforeEach(async () => {
  clinic = await newTenant();
  await state(clinic, { subject: 'allergy', value: 'penicillin' }, ada);
});

test('a decision shows what was believed then, whatever has changed since', async () => {
  expect(await clinic.text('record_decision', decision)).toMatch(/^Decision #1 recorded/);
  await state(clinic, { subject: 'allergy', value: 'latex' }, ada);
  const explained = await clinic.text('explain_decision', { decision_id: 1, ...ada });
  expect(explained).toMatch(/^Decision #1.*Prescribed ibuprofen.*allergy = penicillin.*✓ VALID/s);
  expect(explained).not.toContain('latex');
  expect(await clinic.text('explain_decision', { decision_id: 1, user_id: 'bo' })).toBe(
    'No decision #1 for this user.',
  );
});

test('an attestation keeps its value, and a subject with none is not attested', async () => {
  expect(await clinic.text('attest', { subject: 'Allergy', ...ada })).toMatch(
    /^Attestation #1: 'allergy' = penicillin/,
  );
  await clinic.data('forget', { text: 'penicillin', ...ada });
  expect(await clinic.text('verify_receipt', { receipt_id: 1 })).toMatch(/^✓ VALID.*penicillin/s);
  expect(await clinic.text('attest', { subject: 'allergy', ...ada })).toMatch(/^Nothing to attest/);
});

test('an auditor can verify everything and read nothing', async () => {
  await clinic.data('record_decision', decision);
  await clinic.data('attest', { subject: 'allergy', ...ada });
  const auditor = await clinic.principal({ role: 'auditor' });
  const replies = [
    await auditor.call('explain_decision', { decision_id: 1, ...ada }),
    await auditor.call('verify_receipt', { receipt_id: 1 }),
    await auditor.call('audit_log'),
  ];
  expect(replies.map(({ text }) => text)).toEqual(
    [/✓ VALID/, /✓ VALID/, /attest/].map((x) => expect.stringMatching(x)),
  );
  expect(JSON.stringify(replies)).not.toMatch(/penicillin|ibuprofen|allergy/i);
});

test('a receipt outside the scope or the tenant reads as one that never existed', async () => {
  await clinic.data('attest', { subject: 'allergy', ...ada });
  const strangers = [await clinic.principal({ scopes: 'bo' }), await newTenant()];
  for (const stranger of strangers)
    expect(await stranger.text('verify_receipt', { receipt_id: 1 })).toBe('No receipt #1.');
  const own = await clinic.principal({ scopes: 'ada' });
  expect(await own.text('verify_receipt', { receipt_id: 1 })).toMatch(/^✓ VALID/);
});

test('the audit log lists reads, writes and refusals, newest first, a page at a time', async () => {
  const viewer = await clinic.principal({ role: 'viewer' });
  await viewer.data('recall', { question: 'Which allergy?', ...ada });
  await viewer.call('delete', { subject: 'allergy', ...ada });
  const first = await clinic.data('audit_log', { limit: 2 });
  expect(first.entries).toMatchObject([{ action: 'access_denied', principal: viewer.id }, { action: 'recall' }]);
  const rest = await clinic.text('audit_log', { cursor: first.next_cursor, ...ada });
  expect(rest).toMatch(/^\S+Z {2}remember {2}\S+ "test" {2}ada {2}.*allergy = penicillin$/);
});

test("the whole tenant's log is for admins and unscoped auditors", async () => {
  for (const profile of [{ role: 'member' }, { role: 'auditor', scopes: 'ada' }]) {
    const caller = await clinic.principal(profile);
    expect((await caller.call('audit_log', { user_id: '' })).status).toBe(403);
    expect(await caller.text('audit_log', ada)).toContain('remember');
  }
});

test('calls at once are each sealed exactly once', async () => {
  const { size } = await clinic.data('verify_audit');
  const tools = Array.from({ length: 80 }, (_, n) => (n % 8 === 0 ? 'audit_checkpoint' : 'list_memories'));
  await Promise.all(tools.map((tool) => clinic.data(tool)));
  expect(await clinic.data('verify_audit')).toMatchObject({ intact: true, size: size + 81 });
});

test('the log names who called, until that principal is erased', async () => {
  const nurse = await clinic.principal({ name: 'Night nurse' });
  await nurse.data('list_memories', ada);
  const auditor = await clinic.principal({ role: 'auditor' });
  const { text, data } = await auditor.call('audit_log', ada);
  expect(text).toContain(`list_memories  ${nurse.id} "Night nurse"  ada`);
  expect(data.entries[0]).toMatchObject({ principal: nurse.id, principal_name: 'Night nurse' });

  await clinic.data('revoke_principal', { principal_id: nurse.id, erase: true });
  expect(await auditor.text('audit_log', ada)).toContain(`list_memories  ${nurse.id}  ada`);
});
