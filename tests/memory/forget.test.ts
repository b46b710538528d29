import { beforeEach, expect, test } from 'vitest';
import { current, state } from '../support/memory.ts';
import type { RestClient } from '../support/rest.ts';
import { newTenant } from '../support/suite.ts';

let team: RestClient;
beforeEach(async () => {
  team = await newTenant();
});

test('a retracted fact leaves recall and stays in history', async () => {
  await state(team, { subject: 'error_tracker', value: 'Sentry' });
  expect(await team.text('forget', { text: 'We dropped Sentry' })).toBe(
    'Retracted (retained in history for audit): error_tracker = Sentry',
  );
  expect(await team.text('recall', { question: 'Which error tracker?' })).toMatch(/^I don't know/);
  expect(await team.text('history', { subject: 'error_tracker' })).toContain('(retracted: Sentry)');
});

test('forgetting something unrelated changes nothing', async () => {
  await team.data('remember', { text: 'Backups run nightly at 02:00' });
  const before = await current(team);
  expect(await team.text('forget', { text: 'the lunch order' })).toMatch(/^Nothing matching to retract/);
  expect(await current(team)).toEqual(before);
});

test('an unclear match lists the candidates, and an id settles it', async () => {
  const cache = await state(team, { subject: 'cache', value: 'Redis' });
  const queue = await state(team, { subject: 'queue', value: 'Redis' });
  const reply = await team.text('forget', { text: 'Redis' });
  expect(reply).toContain(`#${cache.id}`);
  expect(reply).toContain(`#${queue.id}`);
  await team.data('forget', { memory_id: cache.id });
  expect(await current(team)).toEqual(['queue=Redis']);
});

test('undoing a message puts back all that it did', async () => {
  await team.data('remember', {
    facts: [
      { subject: 'state', value: 'Redux' },
      { subject: 'database', value: 'Postgres' },
      { subject: 'tracker', value: 'Sentry' },
      { subject: 'region', value: 'eu' },
    ],
  });
  const before = await current(team);
  const { message_id, changes } = await team.data('remember', {
    facts: [
      { subject: 'state_library', value: 'Zustand', replaces: 'Redux' },
      { subject: 'database', value: 'Postgres 16' },
      { subject: 'tracker', value: 'Sentry', op: 'remove' },
      { subject: 'editor', value: 'Helix' },
      { subject: 'region', value: 'us', confidence: 0.4 },
    ],
  });
  expect(changes.map((change) => change.action)).toEqual(['SUPERSEDE', 'REFINE', 'RETRACT', 'ADD', 'FLAG']);

  await team.data('forget', { message_id });
  expect(await current(team)).toEqual(before);
  expect((await team.data('list_memories')).facts).toHaveLength(4);
});

test('an undo leaves later changes alone', async () => {
  await state(team, { subject: 'state', value: 'Redux' });
  const removal = await state(team, { subject: 'state', value: 'Redux', op: 'remove' });
  const second = await state(team, { subject: 'state', value: 'Zustand' });
  await state(team, { subject: 'state', value: 'MobX' });
  for (const { message } of [removal, second]) {
    expect(await team.text('forget', { message_id: message })).toMatch(/^Nothing matching to retract/);
  }
  expect(await current(team)).toEqual(['state=MobX']);
});

test('undoing a removal twice does not bring back what was removed again since', async () => {
  await state(team, { subject: 'tracker', value: 'Sentry' });
  const { message } = await state(team, { subject: 'tracker', value: 'Sentry', op: 'remove' });
  await team.data('forget', { message_id: message });
  await state(team, { subject: 'tracker', value: 'Sentry', op: 'remove' });
  await team.data('forget', { message_id: message });
  expect(await current(team)).toEqual([]);
});
