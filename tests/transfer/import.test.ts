import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { expect, onTestFinished, test } from 'vitest';
import { environment, executable, run } from '../support/commands.ts';
import { startScriptedModel } from '../support/scripted-model.ts';
import { jsonLines, scratchFile, sharedStore, tenantWithCommands } from './files.ts';

test('rows are reconciled in order, and a second import neither adds nor revives anything', async () => {
  const team = await tenantWithCommands();
  const csv = 'subject,value\nstate,Redux\nstate,MobX\nstate,Redux\nerrors,Sentry\n';
  expect(await team.import('a.csv', csv, '--dry-run')).toContain('Would import 4 entries');
  expect(await team.import('a.csv', csv)).toContain('Imported 4 entries: 2 ADD, 2 SUPERSEDE');
  expect(await team.current()).toEqual(['errors=Sentry', 'state=Redux']);

  await team.data('remember', { facts: [{ subject: 'errors', value: 'Sentry', op: 'remove' }] });
  expect(await team.import('a.csv', `${csv}db,Postgres\n`)).toMatch('Imported 1 entries: 1 ADD.\n4 had been imported');
  expect(await team.current()).toEqual(['db=Postgres', 'state=Redux']);
  expect(await team.text('audit_log')).toContain('import');
  expect(await team.text('verify_audit')).toMatch('INTACT');
});

test('dates decide which value is current, whatever the order of the rows', async () => {
  const team = await tenantWithCommands();
  await team.import('a.csv', 'user,key,value,date\nann,city,Oslo,2024-06-01\nbob,city,Rome,\nann,city,Lyon,1 Jan 2023');
  expect(await team.current({ user_id: 'ann' })).toEqual(['city=Oslo']);
  expect(await team.current({ user_id: 'bob' })).toEqual(['city=Rome']);
  expect(await team.text('recall', { user_id: 'ann', question: 'city?', as_of: '2023-06-01' })).toContain('Lyon');
});

test('gates and masking hold, and a file cannot claim a trusted source', async () => {
  const team = await tenantWithCommands();
  await team.data('set_slot_schema', { slots: [{ name: 'dose', confirm: true }] });
  await team.data('remember', { facts: [{ subject: 'dose', value: '5 mg' }] });
  const file = jsonLines([
    { subject: 'dose', value: '50 mg', source: 'ehr' },
    { subject: 'database', value: 'postgres://app:s3cr3tPassw0rd@db.example.com/app' },
  ]);
  const args = ['import', scratchFile('a.jsonl', file), '--tenant', team.tenant];
  const { stdout } = await run('vayl', args, { ...sharedStore, VAYL_TRUSTED_SOURCES: 'ehr' });
  expect(stdout).toMatch(/1 change\(s\) wait for approval.*Masked 1 secret/s);
  expect(await team.current()).toContain('dose=5 mg');
  expect(await team.text('export_memory')).not.toContain('s3cr3t');
});

test('a fault on the last line refuses the whole file', async () => {
  const team = await tenantWithCommands();
  const rows = Array.from({ length: 300 }, (_, n) => `s${n},v,2024-01-01\n`).join('');
  const csv = `subject,value,date\n${rows}last,v,01/02/2024\n`;
  await expect(team.import('a.csv', csv)).rejects.toThrow(/line 302: '01\/02\/2024'.*--date-order/);
  expect(await team.current()).toEqual([]);
});

test('an import that was killed continues where it stopped', async () => {
  const team = await tenantWithCommands();
  const rows = Array.from({ length: 699 }, (_, n) => ({ subject: `s${n % 500}`, value: `v${n}` }));
  // Only this line needs reading, and the first import is killed while it waits for the model to do so.
  const file = jsonLines([...rows.slice(0, 300), { text: 'We use Redux for state' }, ...rows.slice(300)]);
  const model = await startScriptedModel(() => new Promise(() => {}));
  onTestFinished(model.close);
  const args = [executable('vayl'), 'import', scratchFile('a.jsonl', file), '--tenant', team.tenant];
  const env = environment({ ...sharedStore, LLM_PROVIDER: 'openai', OPENAI_BASE_URL: model.openaiUrl });
  const child = spawn(process.execPath, args, { env, stdio: 'ignore' });
  const closed = once(child, 'close');
  await expect.poll(() => model.requests).not.toEqual([]);
  child.kill('SIGKILL');
  await closed;

  expect(await team.import('a.jsonl', file)).toMatch(/Imported 400 entries.*300 had been imported before/s);
  expect((await team.text('history', { subject: 's0' })).match(/v\d+/g)).toEqual(['v0', 'v500']);
  const exported = await team.vayl('export', scratchFile('out.jsonl'), '--user', 'default');
  expect(exported.stdout).toContain('(700 facts)');
});

test("one user's export comes back with its lists, history and dates, and without what was only proposed", async () => {
  const [from, to] = await Promise.all([tenantWithCommands(), tenantWithCommands()]);
  const say = (fact: object, args = {}) => from.data('remember', { user_id: 'ann', facts: [fact], ...args });
  await say({ subject: 'state', value: 'Redux' }, { observed_at: '2023-01-01' });
  await say({ subject: 'state', value: 'Zustand' }, { observed_at: '2024-01-01' });
  await say({ subject: 'state', value: 'MobX', confidence: 0.3 });
  for (const value of ['latex', 'nuts', 'eggs']) await say({ subject: 'allergy', value, op: 'add' });
  await say({ subject: 'allergy', value: 'eggs', op: 'remove' });
  await say({ subject: 'db', value: 'Postgres' }, { agent_id: 'coder' });
  const path = scratchFile('ann.jsonl');
  await from.vayl('export', path, '--user', 'ann');
  const file = await readFile(path, 'utf8');

  await expect(to.import('cut.jsonl', file.split('\n')[0] ?? '')).rejects.toThrow('truncated');
  expect(await to.import('ann.jsonl', file)).toContain('Left out 1 change(s)');
  expect(await to.current({ user_id: 'ann' })).toEqual(['allergy=latex', 'allergy=nuts', 'state=Zustand']);
  expect(await to.current({ user_id: 'ann', agent_id: 'coder' })).toEqual(['db=Postgres']);
  expect((await to.data('export_memory', { user_id: 'ann' })).facts).toContainEqual(
    expect.objectContaining({
      value: 'Redux',
      valid_from: '2023-01-01T00:00:00.000Z',
      valid_to: '2024-01-01T00:00:00.000Z',
    }),
  );
});

test("Vayl 0.7's export keeps its current values, lists and history", async () => {
  const team = await tenantWithCommands();
  const records = [
    ['state', 'Redux', 'SUPERSEDED'],
    ['state', 'Zustand', 'ACTIVE'],
    ['errors', 'Sentry', 'SUPERSEDED'],
    ['errors', '(retracted: Sentry)', 'HISTORICAL'],
    ['state', 'MobX', 'FLAGGED_CONFLICT'],
    ['allergy', 'latex', 'ACTIVE'],
    ['allergy', 'nuts', 'ACTIVE'],
  ].map(([subject, value, status], id) => ({ id, subject, value, scope: 'global', status, supersedes: null }));
  const space = { user_id: 'ann', agent_id: '', run_id: '' };
  await team.import('a.json', JSON.stringify({ space, count: 7, records, audit: [{ action: 'remember' }] }, null, 2));
  expect(await team.current({ user_id: 'ann' })).toEqual(['allergy=latex', 'allergy=nuts', 'state=Zustand']);
  expect(await team.text('history', { user_id: 'ann', subject: 'state' })).toMatch(/1\. Redux.*2\. Zustand/s);
  expect(await team.text('history', { user_id: 'ann', subject: 'errors' })).toContain('Sentry');
});

test("Mem0's memories are read for facts, so a stale one is not current", async () => {
  const team = await tenantWithCommands();
  const memory = (text: string, at: string) => ({ id: at, memory: text, hash: 'x', created_at: at, user_id: 'ann' });
  const results = [
    memory('Lives in Oslo', '2024-07-20T01:30:36.275141-07:00'),
    memory('Lives in Lyon', '2023-07-20T01:30:36.275141-07:00'),
  ];
  await team.import('mem0.json', JSON.stringify({ count: 2, results }));
  expect(await team.current({ user_id: 'ann' })).toEqual([expect.stringContaining('Oslo')]);
});

test("the MCP memory server's graph can be followed", async () => {
  const team = await tenantWithCommands();
  const graph = jsonLines([
    { type: 'entity', name: 'Ada_Byron', entityType: 'person', observations: ['Speaks Italian'] },
    { type: 'relation', from: 'Ada_Byron', to: 'Initech', relationType: 'works_at' },
    { type: 'relation', from: 'Initech', to: 'Austin', relationType: 'based_in' },
  ]);
  await team.import('memory.json', graph, '--user', 'me');
  expect(await team.current({ user_id: 'me' })).toContain('ada_byron_note=Speaks Italian');
  const question = 'Where is the company that Ada Byron works at based?';
  expect(await team.text('recall_related', { user_id: 'me', question })).toContain('Austin');
});
