import { expect, test } from 'vitest';
import { state } from '../support/memory.ts';
import type { RestClient } from '../support/rest.ts';
import { newTenant } from '../support/suite.ts';

const IBAN = { subject: 'iban', value: 'DE01' };
const WARNED = { safe: true, warnings: [{ code: 'unconfirmed_source' }] };
const CLEAR = { safe: true, warnings: [] };

const verdicts = async (team: RestClient) => [
  await team.data('check_before_act', { subject: 'iban' }),
  await team.data('safe_recall', { question: 'What is the IBAN?' }),
];

test.each([
  ['web_search', 'propose_only'],
  ['email:bob', 'propose_only'],
  ['Web page', 'propose_only'],
  ['webinar', null],
  ['our web team', null],
])('a source is propose-only by its first word: %s', async (source, reason) => {
  const team = await newTenant();
  await state(team, IBAN);
  expect((await state(team, { ...IBAN, value: 'XX99' }, { source })).reason).toBe(reason);
});

test('a rank belongs to the whole name of a source', async () => {
  const team = await newTenant();
  await team.data('set_reconcile_policy', { mode: 'AUTHORITY', authority: { bank: 5 } });
  await state(team, IBAN, { source: 'clerk' });
  expect((await state(team, { ...IBAN, value: 'XX99' }, { source: 'bank rumour' })).reason).toBe('policy');
});

test('both checks warn of a fact from a propose-only source until another source confirms it', async () => {
  const team = await newTenant();
  await state(team, IBAN, { source: 'email:bob' });
  await state(team, IBAN, { source: 'web' });
  expect(await verdicts(team)).toMatchObject([WARNED, WARNED]);
  expect(await team.text('check_before_act', { subject: 'iban' })).toMatch(/SAFE.*⚠.*propose-only/s);
  await state(team, IBAN);
  expect(await verdicts(team)).toMatchObject([CLEAR, CLEAR]);
});

test('an approved change from a propose-only source brings no warning', async () => {
  const team = await newTenant();
  await state(team, IBAN);
  const { id } = await state(team, { ...IBAN, value: 'XX99' }, { source: 'email' });
  await team.data('confirm_change', { memory_id: id });
  expect(await verdicts(team)).toMatchObject([CLEAR, CLEAR]);
});
