import { beforeEach, expect, test } from 'vitest';
import { outlived } from '../support/expiry.ts';
import { current, state } from '../support/memory.ts';
import type { RestClient } from '../support/rest.ts';
import { newTenant } from '../support/suite.ts';

let team: RestClient;
beforeEach(async () => {
  team = await newTenant();
});

const floor = (value, observed_at, more = {}) =>
  state(team, { subject: 'office_floor', value, ...more }, { observed_at });
const asOf = async (as_of) =>
  (await team.data('recall', { question: 'Which office floor?', as_of })).facts.map((fact) => fact.value);

test('a late message retires nothing newer, and answers for its own time', async () => {
  await floor('1', '2024-01-01');
  await floor('9', '2025-11-01');
  expect(await floor('2', '2025-03-10')).toMatchObject({ action: 'ARCHIVE', retired: [] });
  expect(await current(team)).toEqual(['office_floor=9']);
  expect(await asOf('2023-12-31')).toEqual([]);
  expect(await asOf('2025-03-09T23:59:59Z')).toEqual(['1']);
  expect(await asOf('2025-03-10')).toEqual(['2']);
  expect(await asOf('2025-11-01T01:00:00+02:00')).toEqual(['2']);
  expect(await asOf('2025-11-01')).toEqual(['9']);
});

test('a value that was confirmed later outlasts a late change', async () => {
  await floor('1', '2025-01-01');
  await floor('1', '2025-06-01');
  expect((await floor('2', '2025-03-01')).action).toBe('ARCHIVE');
  expect([await asOf('2025-04-01'), await asOf('2025-07-01')]).toEqual([['2'], ['1']]);
});

test('a late message does not revive what was removed since, nor remove what was said since', async () => {
  await floor('1', '2025-01-01');
  await floor('1', '2025-06-01', { op: 'remove' });
  expect((await floor('1', '2025-03-01')).action).toBe('ARCHIVE');
  expect(await current(team)).toEqual([]);
  await floor('4', '2025-09-01');
  expect((await floor('4', '2025-08-01', { op: 'remove' })).action).toBe('SKIP');
  expect(await current(team)).toEqual(['office_floor=4']);
});

test('a change that is not yet in effect waits', async () => {
  await floor('1');
  expect(await floor('2', '2999-01-01')).toMatchObject({ action: 'FLAG', reason: 'not_yet_in_effect' });
  expect(await current(team)).toEqual(['office_floor=1']);
});

test('an expired fact is never current, and revives nothing', async () => {
  const { id } = await outlived(async (expires_at) => {
    await floor('1');
    return state(team, { subject: 'office_floor', value: '2' }, { expires_at });
  });
  expect(await current(team)).toEqual([]);
  expect((await team.data('recall', { question: 'Which office floor?' })).answer).toBeNull();
  expect((await team.data('get_memory', { memory_id: id })).fact.status).toBe('HISTORICAL');
  expect(await floor('3')).toMatchObject({ action: 'ADD', retired: [] });
});

test.each(['01/02/2026', 'yesterday', '2026-02-30', '1767225600'])(
  'the time %s is refused with the form to use',
  async (observed_at) => {
    const reply = await team.call('remember', { text: 'We use Redux for state', observed_at });
    expect(reply).toMatchObject({ status: 422, text: expect.stringContaining('ISO 8601') });
  },
);
