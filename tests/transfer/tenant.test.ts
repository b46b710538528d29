import { randomBytes } from 'node:crypto';
import { readFile, stat } from 'node:fs/promises';
import { expect, onTestFinished, test } from 'vitest';
import { run } from '../support/commands.ts';
import { state } from '../support/memory.ts';
import { restClient } from '../support/rest.ts';
import { startServer } from '../support/server.ts';
import { emptyStore, operator, tenantNames } from '../support/suite.ts';
import { scratchFile, sharedStore, tenantWithCommands } from './files.ts';

/** All but what an export and a restore themselves add to. */
async function rowsOf(path: string): Promise<string[]> {
  const lines = (await readFile(path, 'utf8')).split('\n');
  return lines.filter((line) => /^\{"table":"(?!audit|usage)/.test(line));
}

async function exportedTenant() {
  const team = await tenantWithCommands();
  await team.data('remember', { text: 'We use Redux for state', observed_at: '2024-01-01', conversation_id: 'c1' });
  await team.data('remember', { text: 'We switched from Redux to Zustand' });
  await team.data('remember', { user_id: 'gone', facts: [{ subject: 'city', value: 'Lyon' }] });
  await team.data('delete_all', { user_id: 'gone' });
  await team.data('set_reconcile_policy', { mode: 'REVIEW' });
  await team.data('record_decision', { action_summary: 'Picked a store', question: 'What do we use for state?' });
  const path = scratchFile('tenant.jsonl');
  expect(await team.vayl('export', path)).toMatchObject({ code: 0 });
  return { team, path };
}

test('a tenant moves whole to a store under another master key, and carries on there', async () => {
  const { team, path } = await exportedTenant();
  expect((await stat(path)).mode & 0o777).toBe(0o600);
  const env = { ...(await emptyStore()), VAYL_KEY: randomBytes(32).toString('hex') };
  const vayl = (...args: string[]) => run('vayl', args, env);
  // The default tenant now exists and has an audit entry, and still counts as empty.
  await vayl('call', 'list_memories');

  expect((await vayl('import', path, '--tenant', 'default')).stdout).toContain("'default': 1 spaces, 2 facts");
  const again = scratchFile('again.jsonl');
  const [target] = await Promise.all([startServer(env, team.key), vayl('export', again)]);
  onTestFinished(async () => void (await target.stop()));
  const moved = restClient(target.url, team.key);
  expect(await rowsOf(again)).toEqual(await rowsOf(path));
  expect((await rowsOf(again)).length).toBeGreaterThan(10);

  for (const [tool, args] of [
    ['list_memories', {}],
    ['recall', { question: 'What do we use for state?', as_of: '2024-06-01' }],
    ['get_reconcile_policy', {}],
    ['explain_decision', { decision_id: 1 }],
    ['export_public_key', {}],
  ] as const) {
    expect(await moved.text(tool, args)).toBe(await team.text(tool, args));
  }
  expect(await moved.text('verify_receipt', { receipt_id: 1 })).toMatch('✓ VALID');
  expect(await moved.text('verify_audit')).toMatch('INTACT');
  expect(await moved.text('audit_log')).toMatch(/restore_tenant.*record_decision|record_decision.*restore_tenant/s);
  const { changes } = await moved.data('remember', { user_id: 'gone', facts: [{ subject: 'db', value: 'Postgres' }] });
  expect(changes[0].id).toBeGreaterThan(3);
});

test('a restore never overwrites, so it cannot bring back someone who was erased', async () => {
  const team = await tenantWithCommands();
  await state(team, { subject: 'city', value: 'Lyon' });
  const path = scratchFile('tenant.jsonl');
  await team.vayl('export', path);
  await team.data('delete_all', { user_id: 'default' });

  expect(await team.vayl('import', path)).toMatchObject({ code: 1, stderr: expect.stringContaining('is not empty') });
  expect(await team.current()).toEqual([]);
  const copy = await run('vayl', ['import', path, '--tenant', `${team.tenant}_copy`], sharedStore);
  expect(copy.stderr).toContain('API keys belong to another tenant');
  expect(await tenantNames()).not.toContain(`${team.tenant}_copy`);
  expect((await team.vayl('export', path)).stderr).toContain('exists already');
});

test('a truncated or altered file is refused, and leaves no tenant behind', async () => {
  const { team, path } = await exportedTenant();
  await operator.data('delete_tenant', { tenant: team.tenant, confirm: team.tenant });
  const whole = await readFile(path, 'utf8');
  for (const [damaged, cause] of [
    [whole.slice(0, whole.length / 2), 'truncated'],
    [whole.replace('"SUPERSEDED"', '"ACTIVE"'), 'altered'],
    [whole.replaceAll('":"', '": "'), 'reformatted'],
  ]) {
    const { code, stderr } = await team.vayl('import', scratchFile('damaged.jsonl', damaged));
    expect([code, stderr]).toEqual([1, expect.stringMatching(`damaged.jsonl was refused: .*${cause}`)]);
  }
  expect((await team.vayl('import', path, '--dry-run')).stdout).toContain('Would restore');
  expect((await team.call('stats')).status).toBe(401);
  await team.import('windows.jsonl', `\uFEFF${whole.replaceAll('\n', '\r\n')}`);
  expect(await team.current()).toEqual([expect.stringContaining('Zustand')]);
});
