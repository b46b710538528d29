import { expect, test } from 'vitest';
import { current } from '../support/memory.ts';
import { newTenant } from '../support/suite.ts';

test.each<[string[], RegExp[], number]>([
  [['We use npm', 'We moved to pnpm', 'We went back to npm'], [/=npm$/], 2],
  [
    ['Billing uses Postgres', 'Billing also uses Redis for caching', 'Search uses MySQL'],
    [/Postgres/, /Redis/, /MySQL/],
    0,
  ],
  [['I like dark themes', "I can't stand dark themes now"], [/(dislike|stand).*dark themes/], 1],
  [['My teammate uses Emacs; I use Helix'], [/teammate.*=Emacs/, /^(?!.*teammate).*=Helix/], 0],
  [['Still running, nothing to report', 'What if we tried Kafka?'], [], 0],
])('with no chat model, %j leaves the right facts current', async (messages, expected, superseded) => {
  const team = await newTenant();
  for (const text of messages) await team.data('remember', { text });
  const facts = await current(team);
  expect(facts).toHaveLength(expected.length);
  expect(facts).toEqual(expect.arrayContaining(expected.map((pattern) => expect.stringMatching(pattern))));
  const { retired } = await team.data<{ retired: { status: string }[] }>('list_memories');
  expect(retired.filter(({ status }) => status === 'SUPERSEDED')).toHaveLength(superseded);
});

test('a move that is told late does not displace the newer floor, and answers for its own time', async () => {
  const team = await newTenant();
  await team.data('remember', { text: 'The office is on floor 9', observed_at: '2025-11-01' });
  await team.data('remember', { text: 'We moved to floor 2 yesterday', observed_at: '2025-03-10' });
  const question = 'Which floor is the office on?';
  expect(await current(team)).toEqual([expect.stringContaining('9')]);
  expect((await team.data('recall', { question, as_of: '2025-06-01' })).answer).toContain('floor 2');
});
