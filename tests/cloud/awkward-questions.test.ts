import { expect, test } from 'vitest';
import { newTenant } from '../support/suite.ts';

test.each([
  ['a NUL', { question: 'Which editor\0?' }, 422],
  ['half an emoji', { question: 'Which editor \ud83d?' }, 200],
  ['deep brackets', { question: `Which editor ${'('.repeat(3900)}${')'.repeat(3900)}?` }, 200],
  [
    'a filter 10,000 deep',
    { question: 'Which editor?', filter: `${'{"a":'.repeat(10_000)}1${'}'.repeat(10_000)}` },
    422,
  ],
])('a question with %s is answered or refused, and never fails', async (_, args, status) => {
  const tenant = await newTenant();
  await tenant.data('remember', { facts: [{ subject: 'editor', value: 'Helix' }] });
  expect((await tenant.call('recall', args)).status).toBe(status);
});
