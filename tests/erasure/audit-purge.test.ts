import { expect, test } from 'vitest';
import { run } from '../support/commands.ts';
import { state } from '../support/memory.ts';
import { asAdministrator, tamper } from '../support/sql.ts';
import { ownServer } from '../support/suite.ts';

test('after old entries are purged, the log, its receipts and an earlier checkpoint all still verify', async () => {
  const { env, operator } = await ownServer();
  const team = await operator.newTenant();
  await state(team, { subject: 'plan', value: 'pro' });
  await team.data('attest', { subject: 'plan' });
  await team.data('record_decision', { action_summary: 'Upsell', question: 'Which plan?' });
  const { checkpoint, size } = await team.data('verify_audit');

  // The product tells the time by the database's clock, so this moves it on by a week.
  await asAdministrator(env, (sql) =>
    sql(`create or replace function pg_catalog.clock_timestamp() returns timestamptz language sql
      as $$ select statement_timestamp() + interval '7 days' $$`),
  );
  await team.data('list_memories');
  const { counts } = await team.data('purge_expired', { older_than_days: 1, include_audit: true });
  expect(counts.audit_entries).toBe(size + 1);
  expect(await team.data('verify_audit', { checkpoint })).toMatchObject({ intact: true, purged: size + 1 });
  expect(await team.text('verify_receipt', { receipt_id: 1 })).toMatch(/^✓ VALID.*entry has been purged/);
  const { public_key } = await team.data('export_public_key');
  const offline = await run('vayl', ['verify', '-', '--key', public_key], {}, await team.text('export_audit_log'));
  expect(offline.stdout).toMatch(/INTACT.*purged/);

  const evidence = { older_than_days: 1, include_decisions: true, include_receipts: true };
  expect((await team.data('purge_expired', evidence)).counts).toEqual({ decisions: 1, receipts: 1 });
  await tamper(env, team.tenant, `delete from vayl.audit where $own and seq = ${size + 1}`);
  expect(await team.data('verify_audit')).toMatchObject({ intact: false, seq: size + 1 });
});
