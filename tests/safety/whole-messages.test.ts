import { expect, test } from 'vitest';
import { current, state } from '../support/memory.ts';
import { newTenant } from '../support/suite.ts';

async function clinic() {
  const team = await newTenant();
  await team.data('set_slot_schema', { slots: [{ name: 'medication', multi: true, confirm: true }] });
  await state(team, { subject: 'medication', value: 'warfarin' });
  return team;
}

test('a swap is approved whole, though half of it was already waiting', async () => {
  const team = await clinic();
  const stop = { subject: 'medication', value: 'warfarin', op: 'remove' };
  await state(team, stop);
  const swap = { facts: [stop, { subject: 'medication', value: 'apixaban' }] };
  const { changes } = await team.data('remember', swap);
  expect((await team.data('remember', swap)).changes.map(({ action }) => action)).toEqual(['DEDUP', 'DEDUP']);

  await team.data('confirm_change', { memory_id: changes[1].id });
  expect(await current(team)).toEqual(['medication=apixaban']);
  expect(await team.text('pending_changes')).toBe('No changes awaiting approval.');
});

test('a propose-only source cannot write the history of a declared slot', async () => {
  const team = await clinic();
  const past = { source: 'web', observed_at: '2020-01-01', expires_at: '2019-01-01' };
  expect(await state(team, { subject: 'medication', value: 'heparin' }, past)).toMatchObject({ action: 'SKIP' });
  expect(await team.text('history', { subject: 'medication' })).not.toContain('heparin');
});
