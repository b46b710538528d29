import { beforeEach, expect, test } from 'vitest';
import { current, state } from '../support/memory.ts';
import type { RestClient } from '../support/rest.ts';
import { newTenant } from '../support/suite.ts';

let team: RestClient;
beforeEach(async () => {
  team = await newTenant();
});

test('numbers, switches and JSON inside strings mean what they say', async () => {
  await team.data('remember', {
    facts: '[{"subject": "cap", "value": 25}, {"subject": "b", "value": true}]',
    metadata: '{"a": 1}',
    verbatim: 'False',
  });
  const { facts } = await team.data('list_memories', { limit: '1' });
  expect(facts).toMatchObject([{ value: '25', metadata: { a: 1 } }]);
});

test.each([null, ''])('every optional argument may be %j', async (unset) => {
  const names = [
    'user_id',
    'agent_id',
    'run_id',
    'metadata',
    'source',
    'facts',
    'verbatim',
    'observed_at',
    'expires_at',
    'conversation_id',
    'speaker',
    'idempotency_key',
  ];
  await team.data('remember', {
    text: 'We use Redux for state',
    ...Object.fromEntries(names.map((name) => [name, unset])),
  });
  expect(await current(team, { user_id: 'default' })).toEqual(['state=Redux']);
});

const nested = (depth) => JSON.parse(`${'{"a":'.repeat(depth)}1${'}'.repeat(depth)}`);

test.each([
  [{ text: 'We use Redux for state', userid: 'bob' }, "did you mean 'user_id'"],
  [{}, "'text'"],
  [{ text: '   ' }, "'text'"],
  [{ text: 'a'.repeat(100_001) }, '100000'],
  [{ text: Array.from({ length: 501 }, (_, i) => `setting_${i}: ${i}`).join('\n') }, 'Send it in parts'],
  [{ text: `a${'\u0301\u0316'.repeat(40_000)}`, verbatim: true }, 'combining marks'],
  [{ text: 'We use\0 Redux' }, 'NUL'],
  [{ text: 'We use Redux', metadata: nested(100) }, 'nested'],
  [{ text: 'We use Redux', metadata: `${'{"a":'.repeat(10_000)}1${'}'.repeat(10_000)}` }, 'nested'],
  [{ facts: [{ subject: 'a', value: 'x' }, { subject: 'b' }] }, "'facts.1.value' is required"],
  [{ facts: [{ subject: '!!', value: 'x' }] }, 'letter or a digit'],
  [{ facts: [{ subject: 'a', value: 'x', op: 'delete' }] }, 'remove'],
])('bad input %# gets a clear error and stores nothing', async (args, advice) => {
  expect(await team.call('remember', args)).toMatchObject({ status: 422, text: expect.stringContaining(advice) });
  expect(await team.text('list_memories')).toBe('(no memories yet)');
});

test('half an emoji is stored cleanly', async () => {
  await state(team, { subject: 'mood', value: 'fine \ud83d' }, { metadata: { '\ud83d': '\ude00' } });
  expect(await current(team)).toEqual(['mood=fine \ufffd']);
});

test('a password is masked before it is stored, and the reply says so', async () => {
  const hash = '9fceb02d0ae598e95dc970b74767f19372d61af8';
  const url = 'postgres://app:hunter2secret@db.example.com/app';
  const reply = await team.text('remember', {
    text: `Deployed ${hash} against ${url}`,
    verbatim: true,
    metadata: { url },
  });
  expect(reply).toContain('Masked');
  const stored = JSON.stringify(await team.data('export_memory'));
  expect(stored).toContain(hash);
  expect(stored + reply).not.toContain('hunter2secret');
});

test('a password is masked too where a fact repeats it, or only its key in the metadata gives it away', async () => {
  await team.data('remember', {
    text: 'Set DB_PASSWORD=hunter2 and use postgres://postgres:postgres@localhost for tests',
    facts: [
      { subject: 'db_password', value: 'hunter2' },
      { subject: 'database', value: 'postgres' },
    ],
    metadata: { login: { password: 'tulip bulb', api_key: '0123456789abcdef0123' }, password_policy: 'strict' },
  });
  expect(await current(team)).toEqual(['database=postgres', 'db_password=[masked]']);
  const stored = await team.text('export_memory');
  expect(stored).not.toMatch(/hunter2|tulip|0123456789abcdef0123/);
  expect(stored).toContain('strict');
});
