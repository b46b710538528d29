import { beforeEach, expect, test } from 'vitest';
import { current, state } from '../support/memory.ts';
import { newTenant } from '../support/suite.ts';

let team: Awaited<ReturnType<typeof newTenant>>;

const values = async (subject: string): Promise<string[]> =>
  (await team.data('history', { subject })).facts.map(({ value }: { value: string }) => value);

beforeEach(async () => {
  team = await newTenant();
  await state(team, { subject: 'bundler', value: 'Grunt' }, { observed_at: '2014-01-01', text: 'We use Grunt' });
  await state(team, { subject: 'bundler', value: 'Webpack' }, { observed_at: '2017-01-01' });
  await state(team, { subject: 'bundler', value: 'Vite' });
  await state(team, { subject: 'language', value: 'TypeScript' }, { observed_at: '2016-01-01' });
});

test('a purge takes what stopped holding long ago, and keeps current facts and recent history', async () => {
  expect(await team.text('purge_expired', { older_than_days: 30 })).toMatch(/^Purged 1 record\(s\).*kept 2 current/);
  expect(await values('bundler')).toEqual(['Webpack', 'Vite']);
  expect(await team.text('export_memory')).not.toContain('Grunt');
  await team.data('purge_expired', { older_than_days: 30, include_active: true });
  expect(await current(team)).toEqual(['bundler=Vite']);
});

test.each([
  { older_than_days: 0 },
  { older_than_days: 30, include_audit: true, user_id: 'ada' },
  { older_than_days: 30, include_receipts: true, agent_id: 'sales' },
])('a purge with %o is refused', async (args) => {
  expect((await team.call('purge_expired', args)).status).toBe(422);
  expect(await values('bundler')).toHaveLength(3);
});

test('a retention period purges by itself and spares current facts', async () => {
  await team.data('set_retention', { days: 365 });
  await expect.poll(() => values('bundler')).toEqual(['Webpack', 'Vite']);
  expect(await current(team)).toEqual(['bundler=Vite', 'language=TypeScript']);
  expect(await team.data('get_retention')).toEqual({ days: 365 });
  expect(await team.text('audit_log')).toMatch(/retention {2}system.*1 fact\b/);
  expect(await team.text('verify_audit')).toContain('INTACT');
});
