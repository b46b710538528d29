import { beforeEach, expect, test } from 'vitest';
import { current, state } from '../support/memory.ts';
import { type RestClient, restClient } from '../support/rest.ts';
import { newTenant, replica } from '../support/suite.ts';

let team: RestClient;
beforeEach(async () => {
  team = await newTenant();
});

test('a new value retires the old one, which stays in history', async () => {
  expect(await team.text('remember', { text: 'We use Redux for state' })).toBe('Stored: [ADD] state = Redux');
  const reply = await team.text('remember', { text: 'We switched from Redux to Zustand' });
  expect(reply).toMatch(/^Stored: \[SUPERSEDE\] state = Zustand\nRetired: state = Redux/);

  const recalled = await team.text('recall', { question: 'What do we use for state?' });
  expect(recalled.split('\n')[0]).toContain('Zustand');
  expect(recalled).not.toContain('Redux');
  expect((await team.text('history', { subject: 'State' })).split('\n').slice(0, 3)).toEqual([
    "History for 'state' (oldest → newest):",
    '  1. Redux  [SUPERSEDED]',
    '  2. Zustand  [ACTIVE]',
  ]);
});

test('going back to an earlier value is a third step', async () => {
  for (const value of ['npm', 'pnpm', 'npm']) {
    await state(team, { subject: 'package_manager', value });
    expect(await current(team)).toEqual([`package_manager=${value}`]);
  }
  const { facts } = await team.data('history', { subject: 'package manager' });
  expect(facts.map((fact) => [fact.value, fact.status])).toEqual([
    ['npm', 'SUPERSEDED'],
    ['pnpm', 'SUPERSEDED'],
    ['npm', 'ACTIVE'],
  ]);
});

test('the same value again stores nothing new', async () => {
  const first = await state(team, { subject: 'editor', value: 'Helix' });
  expect(await state(team, { subject: 'Editor', value: ' helix. ' })).toMatchObject({ action: 'DEDUP', id: first.id });
});

test('more detail keeps the id, and the earlier wording in history', async () => {
  const first = await state(team, { subject: 'database', value: 'Postgres' });
  expect(await state(team, { subject: 'database', value: 'Postgres 16' })).toMatchObject({
    action: 'REFINE',
    id: first.id,
  });
  expect(await team.text('history', { subject: 'database' })).toMatch(
    /1\. Postgres {2}\[SUPERSEDED\]\n {2}2\. Postgres 16 {2}\[ACTIVE\]/,
  );
  expect((await team.data('recall', { question: '16' })).facts[0].id).toBe(first.id);
});

test('another scope or another entity is another slot', async () => {
  await state(team, { subject: 'state', value: 'Redux', scope: 'web' });
  expect((await state(team, { subject: 'state', value: 'MobX', scope: 'mobile' })).action).toBe('COEXIST');
  await state(team, { subject: 'database', entity: 'Billing', value: 'Postgres' });
  await state(team, { subject: 'database', entity: 'Search', value: 'MySQL', replaces: 'Postgres' });
  expect(await current(team)).toEqual([
    'billing_database=Postgres',
    'search_database=MySQL',
    'state=MobX',
    'state=Redux',
  ]);
});

test('a list keeps its items until one is named', async () => {
  await state(team, { subject: 'allergy', value: 'penicillin' });
  await state(team, { subject: 'allergy', value: 'latex', op: 'add' });
  expect((await state(team, { subject: 'allergy', value: 'peanuts' })).action).toBe('ADD');
  expect((await state(team, { subject: 'allergy', value: 'tree nuts', replaces: 'peanuts' })).action).toBe('SUPERSEDE');
  expect((await state(team, { subject: 'allergy', value: 'latex', op: 'remove' })).action).toBe('RETRACT');
  expect(await current(team)).toEqual(['allergy=penicillin', 'allergy=tree nuts']);
  expect(await team.text('history', { subject: 'allergy' })).toContain('(retracted: latex)  [HISTORICAL]');
});

test('an old item of a long list is still found', async () => {
  const items = (from) =>
    Array.from({ length: 150 }, (_, i) => ({ subject: 'host', value: `web-${from + i}`, op: 'add' }));
  await team.data('remember', { facts: items(0) });
  await team.data('remember', { facts: items(150) });
  expect((await state(team, { subject: 'host', value: 'web-0', op: 'add' })).action).toBe('DEDUP');
  expect((await state(team, { subject: 'host', value: 'web-1', op: 'remove' })).action).toBe('RETRACT');
});

test('a change that names the old value lands under another subject name', async () => {
  const old = await state(team, { subject: 'state', value: 'Redux' });
  const change = await state(team, { subject: 'state_library', value: 'Zustand', replaces: 'redux' });
  expect(change).toMatchObject({ action: 'SUPERSEDE', retired: [old.id] });
  expect(await team.text('history', { subject: 'state_library' })).toContain('1. Redux  [SUPERSEDED]');
});

test('an old value that fits several facts retires none', async () => {
  await team.data('remember', {
    facts: [
      { subject: 'cache', value: 'Redis' },
      { subject: 'queue', value: 'Redis' },
    ],
  });
  const reply = await team.text('remember', { facts: [{ subject: 'store', value: 'Valkey', replaces: 'Redis' }] });
  expect(reply).toMatch(/^Not applied, flagged for review: store = Valkey/);
  expect(await current(team)).toEqual(['cache=Redis', 'queue=Redis']);
});

test('an unsure change waits once, and lapses when the value changes anyway', async () => {
  await state(team, { subject: 'region', value: 'eu' });
  const doubt = await state(team, { subject: 'region', value: 'us', confidence: 0.5 });
  expect(doubt).toMatchObject({ action: 'FLAG', reason: 'low_confidence', retired: [] });
  expect(await state(team, { subject: 'region', value: 'us', confidence: 0.5 })).toMatchObject({
    action: 'DEDUP',
    id: doubt.id,
  });
  expect(await team.text('list_memories')).toMatch(/^• region = eu {2}\(#\d+\)\n⚠ region = us/);

  await state(team, { subject: 'region', value: 'ap' });
  expect((await team.data('list_memories')).facts.map((fact) => fact.value)).toEqual(['ap']);
});

test('two values for one slot in one message leave the current one standing', async () => {
  await state(team, { subject: 'port', value: '80' });
  const { changes } = await team.data('remember', {
    facts: [
      { subject: 'port', value: '81' },
      { subject: 'port', value: '82' },
    ],
  });
  expect(changes.map((change) => change.reason)).toEqual(['contradictory', 'contradictory']);
  expect(await current(team)).toEqual(['port=80']);
});

test('events are never replaced', async () => {
  const first = await state(team, { subject: 'deploy', value: 'failed', kind: 'event' });
  await state(team, { subject: 'deploy', value: 'passed', kind: 'event', replaces: 'failed' });
  await state(team, { subject: 'deploy', value: 'manual' });
  expect((await team.call('update_memory', { memory_id: first.id, new_value: 'x' })).status).toBe(422);
  expect(await current(team)).toEqual(['deploy=failed', 'deploy=manual', 'deploy=passed']);
});

test('a removal of a value that is not current changes nothing', async () => {
  await state(team, { subject: 'supplement', value: 'vitamin K' });
  const reply = await team.text('remember', { facts: [{ subject: 'supplement', value: 'vitamin A', op: 'remove' }] });
  expect(reply).toMatch(/^Not stored/);
  expect(await current(team)).toEqual(['supplement=vitamin K']);
});

test('a pasted or retrieved source can add a fact but not retire one', async () => {
  expect((await state(team, { subject: 'iban', value: 'DE01' }, { source: 'email' })).action).toBe('ADD');
  for (const op of ['set', 'add']) {
    expect((await state(team, { subject: 'iban', value: `XX ${op}`, op }, { source: 'Web' })).reason).toBe(
      'propose_only',
    );
  }
  expect(await current(team)).toEqual(['iban=DE01']);
});

test('update_memory gives a new id and keeps the metadata', async () => {
  const { id } = await state(team, { subject: 'dose', value: '5 mg' }, { metadata: { ward: 3 } });
  const reply = await team.text('update_memory', { memory_id: id, new_value: '5 mg twice daily' });
  const [, now] = new RegExp(`^Updated #${id}: '5 mg' → '5 mg twice daily' \\(now #(\\d+)`).exec(reply);
  expect((await team.data('get_memory', { memory_id: now })).fact).toMatchObject({
    status: 'ACTIVE',
    metadata: { ward: 3 },
  });
  expect((await team.call('update_memory', { memory_id: id, new_value: '6 mg' })).text).toContain('SUPERSEDED');
});

test('writers on two replicas leave one fact and one current value', async () => {
  const other = restClient((await replica()).url, team.key);
  const both = (count, args) =>
    Promise.all(Array.from({ length: count }, (_, i) => (i % 2 ? team : other).data('remember', args(i))));

  await both(10, () => ({ facts: [{ subject: 'editor', value: 'Helix' }] }));
  expect((await team.data('history', { subject: 'editor' })).facts).toHaveLength(1);

  await both(10, (i) => ({ facts: [{ subject: 'cap', value: `${i} MB` }] }));
  const { facts } = await team.data('history', { subject: 'cap' });
  expect(facts).toHaveLength(10);
  expect(facts.filter((fact) => fact.status === 'ACTIVE')).toHaveLength(1);

  const retries = await both(6, () => ({ facts: [{ subject: 'ci', value: 'green' }], idempotency_key: 'once' }));
  expect(new Set(retries.map((reply) => JSON.stringify(reply))).size).toBe(1);
  expect(retries[0].changes[0].action).toBe('ADD');
});

test('a retry replays its first result, and a reused key is refused', async () => {
  const args = { text: 'We use Redux for state', idempotency_key: 'k1' };
  const first = await team.text('remember', args);
  await state(team, { subject: 'state', value: 'Zustand' });
  expect(await team.text('remember', args)).toBe(first);
  for (const other of [{ text: 'We use MobX for state' }, { user_id: 'someone' }]) {
    expect(await team.call('remember', { ...args, ...other })).toMatchObject({
      status: 422,
      text: expect.stringContaining('idempotency_key'),
    });
  }
  expect(await current(team)).toEqual(['state=Zustand']);
});

test('retries that overtake their first attempt are audited as replays and nothing more', async () => {
  const client = await newTenant();
  for (let round = 0; round < 5; round++) {
    const user_id = `round ${round}`;
    const write = { user_id, facts: [{ subject: 'city', value: 'Oslo' }], idempotency_key: user_id };
    // They queue behind these, and so share a transaction.
    const ahead = [1, 2].map((n) => client.data('remember', { user_id, facts: [{ subject: `s${n}`, value: 'x' }] }));
    const [{ message_id: message }] = await Promise.all([1, 2, 3, 4, 5, 6].map(() => client.data('remember', write)));
    await Promise.all(ahead);
    const { entries } = await client.data('audit_log', { user_id });
    const replays = entries.map(({ detail }) => detail).filter(({ replayed }) => replayed);
    expect(replays).toEqual(Array(5).fill({ message, replayed: true }));
  }
});
