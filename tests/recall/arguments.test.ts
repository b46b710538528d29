import { expect, test } from 'vitest';
import { state } from '../support/memory.ts';
import { restClient } from '../support/rest.ts';
import { newTenant, replica } from '../support/suite.ts';
import { answer, type Given, tell, values } from './ask.ts';

test('explain gives the id, confidence and source of each fact, and what it replaced', async () => {
  const client = await newTenant();
  const [old] = await tell(client, [['state', 'Redux']]);
  const [id] = await tell(client, [['state', 'Zustand']], { source: 'standup' });
  const text = await client.text('recall', { question: 'state?', explain: true });
  expect(text).toMatch(
    new RegExp(
      `\nBased on these facts:\n• state = Zustand  \\(#${id}\\) confidence 0.95, source standup, .*replaced #${old}$`,
    ),
  );
});

test('history is shown only when asked for, tagged, and leads only for a question about the past', async () => {
  const client = await newTenant();
  await tell(client, [['state', 'Redux']]);
  await tell(client, [['state', 'Zustand']]);
  const ask = (question: string) => client.text('recall', { question, include_history: true });
  expect(await values(client, 'What did we use for state before?')).toEqual(['Zustand']);
  expect(await ask('What do we use for state?')).toMatch(
    /^state = Zustand {2}\(#\d+\)\n• state = Redux .*\(history\)$/,
  );
  expect(await ask('What did we use for state before?')).toMatch(/^state = Redux {2}\(#\d+\) \(history\)\n/);
});

test('as_of gives the value that held then, even when only another value matches the words', async () => {
  const client = await newTenant();
  await tell(client, [['state', 'Redux']], { observed_at: '2023-01-01' });
  await tell(client, [['state', 'Zustand']], { observed_at: '2025-01-01' });
  await tell(client, [['state', 'MobX']], { observed_at: '2024-01-01' });
  expect(await values(client, 'Redux?', { as_of: '2023-06-01' })).toEqual(['Redux']);
  expect(await values(client, 'Redux?', { as_of: '2024-06-01' })).toEqual(['MobX']);
  expect(await values(client, 'state?', { as_of: '2022-06-01' })).toEqual([]);
});

test('a filter finds its fact behind any number of better matches, and needs every entry', async () => {
  const client = await newTenant();
  await client.text('remember', {
    text: 'The deploy of the ledger takes the whole night.',
    verbatim: true,
    metadata: { team: 'core', tier: 1 },
  });
  await tell(
    client,
    Array.from({ length: 80 }, (_, i): Given => [`deploy_${i}`, 'deploy']),
    { metadata: { team: 'web', tier: 1 } },
  );
  expect(await values(client, 'deploy', { filter: { team: 'core', tier: 1 } })).toEqual([
    expect.stringContaining('ledger'),
  ]);
  expect(await values(client, 'deploy', { filter: { team: 'core', tier: 2 } })).toEqual([]);
  expect(await values(client, 'deploy', { max_results: 3 })).toHaveLength(3);
});

test('also_user_ids searches other users that the key may read, and says whose each fact is', async () => {
  const admin = await newTenant();
  await tell(admin, [['editor', 'Helix']], { user_id: 'ana' });
  await tell(admin, [['deploy_day', 'Tuesday']], { user_id: 'team' });
  const ask = { question: 'Which day do we deploy?', user_id: 'ana' };
  expect((await admin.data('recall', ask)).answer).toBeNull();
  expect(await admin.text('recall', { ...ask, also_user_ids: ['team', 'team'] })).toMatch(
    /^deploy_day = Tuesday .*\n• deploy_day = Tuesday .*\[user team\]$/,
  );
  const scoped = await admin.principal({ role: 'agent', scopes: 'ana' });
  expect((await scoped.call('recall', { ...ask, also_user_ids: ['team'] })).status).toBe(403);
});

test('critical facts reach every recall, and past the budget it fails rather than drop one', async () => {
  const server = await replica({ VAYL_CRITICAL_CATEGORIES: 'allergy', VAYL_CRITICAL_BUDGET: '2' });
  const client = restClient(server.url, (await newTenant()).key);
  await tell(client, [['editor', 'Helix']]);
  await tell(client, [['reacts_to', 'latex']], { metadata: { category: 'Allergy' } });
  await tell(client, [['reacts_to', 'penicillin']]);
  await tell(client, [['code_status', 'DNR']], { metadata: { category: 'directive' } });

  const narrow = { max_results: 1, critical_categories: [], filter: { team: 'none' } };
  expect(await values(client, 'tulip bulbs', narrow)).toEqual(['penicillin']);
  expect(await client.text('recall_related', { question: 'my editor?' })).toMatch(/^editor = Helix[\s\S]*penicillin/);
  expect(await values(client, 'my editor?', { critical_categories: 'directive' })).toEqual([
    'Helix',
    'penicillin',
    'DNR',
  ]);

  await tell(client, [['proxy', 'Ana']], { metadata: { category: 'directive' } });
  const refused = await client.call('recall', { question: 'my editor?', critical_categories: 'directive' });
  expect(refused.status).toBeGreaterThanOrEqual(500);
  expect(refused.text).toContain('VAYL_CRITICAL_BUDGET');
});

test('a change that waits on a fact shown is mentioned, and is not the answer', async () => {
  const client = await newTenant();
  await tell(client, [
    ['state', 'Redux'],
    ['editor', 'Helix'],
  ]);
  const { id } = await state(client, { subject: 'state', value: 'Zustand', confidence: 0.4 });
  const { text, data } = await client.call('recall', { question: 'Is the state Zustand?' });
  expect(data).toMatchObject({ answer: 'state = Redux', pending: [id] });
  expect(text).toContain(`Awaiting approval, not applied: state = Zustand  (#${id})`);
  expect((await client.data('recall', { question: 'editor?' })).pending).toEqual([]);
});

test('the longest reply is cut, and says so', async () => {
  const client = await newTenant();
  await tell(
    client,
    Array.from({ length: 100 }, (_, i): Given => [`runbook_${i}`, '手順'.repeat(400)]),
  );
  const text = await client.text('recall', { question: 'runbook', max_results: 100 });
  expect(Buffer.byteLength(text)).toBeLessThan(56_000);
  expect(text).toContain('more did not fit');
  expect(await answer(client, '?!')).toBeNull();
});
