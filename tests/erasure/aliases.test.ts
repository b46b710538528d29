import { expect, test } from 'vitest';
import { current } from '../support/memory.ts';
import { newTenant } from '../support/suite.ts';

test('facts stored under an alias before its slot was declared are attested and erased with the slot', async () => {
  const team = await newTenant();
  await team.data('remember', {
    facts: [
      { subject: 'meds', value: 'warfarin' },
      { subject: 'meds', entity: 'Bob', value: 'statin' },
      { subject: 'ward', value: 'north' },
    ],
  });
  await team.data('set_slot_schema', { slots: [{ name: 'medication', aliases: ['meds'] }] });

  expect(await team.text('attest', { subject: 'medication' })).toContain('warfarin');
  await team.data('delete', { subject: 'medication' });
  expect(await current(team)).toEqual(['bob_meds=statin', 'ward=north']);
  await team.data('delete', { subject: 'bob_medication' });
  expect(await current(team)).toEqual(['ward=north']);
});
