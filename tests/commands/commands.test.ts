import { existsSync } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { run } from '../support/commands.ts';
import { current } from '../support/memory.ts';
import { restClient } from '../support/rest.ts';
import { startServer } from '../support/server.ts';
import { newStore } from '../support/store.ts';
import { operator, shared } from '../support/suite.ts';

async function folder() {
  const store = await newStore();
  onTestFinished(store.remove);
  return store.env.VAYL_DB;
}

test.each(['vayl', 'vayl-server', 'vayl-mcp'])(
  '%s answers --help and --version without opening the store',
  async (name) => {
    const VAYL_DB = join(await folder(), 'unmade');
    expect(await run(name, ['--version'], { VAYL_DB })).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/^\d+\.\d+\.\d+\n$/),
    });
    expect(await run(name, ['--help'], { VAYL_DB })).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('Usage:'),
    });
    expect(existsSync(VAYL_DB)).toBe(false);
  },
);

test.each([
  [{ VAYL_PORT: 'eighty' }, 'VAYL_PORT'],
  [{ VAYL_ENCRYPT: 'maybe' }, 'VAYL_ENCRYPT'],
  [{ LLM_PROVIDER: 'gemini' }, 'LLM_PROVIDER'],
  [{ VAYL_KEY: 'vayl_sk_secret' }, 'VAYL_KEY holds an API key'],
  [{ VAYL_DATABASE_URL: 'postgres://u:secret@127.0.0.1/db' }, 'VAYL_KEY must be set'],
  [{ VAYL_DB: fileURLToPath(import.meta.url) }, 'export_memory reply from the old server, and run `vayl import`'],
])('the bad setting %j stops start-up with its name', async (settings, message) => {
  const { code, stderr } = await run('vayl-server', [], { VAYL_DB: await folder(), ...settings });
  expect(code).toBe(1);
  expect(stderr).toContain(message);
  expect(stderr).not.toContain('secret');
});

test('a wrong master key, or a changed encryption setting, stops start-up', async () => {
  for (const [changed, message] of [
    [{ VAYL_KEY: 'ab'.repeat(32) }, 'master key'],
    [{ VAYL_ENCRYPT: 'OFF' }, 'VAYL_ENCRYPT'],
  ]) {
    expect(await run('vayl-server', [], { ...shared.env, ...changed })).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(message),
    });
  }
});

test('vayl call works beside a running server, and fails with the outcome', async () => {
  const env = { ...shared.env, VAYL_USER_ID: 'caller' };
  const stored = await run('vayl', ['call', 'remember', '-'], env, '{"text": "We use Redux for state"}');
  expect(stored).toMatchObject({ code: 0, stdout: 'Stored: [ADD] state = Redux\n' });
  expect(await current(operator, { user_id: 'caller' })).toEqual(['state=Redux']);
  expect(await run('vayl', ['call', 'recall'], env)).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("'question' is required"),
  });
  expect(await run('vayl', ['call', 'recall', '{oops'], env)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('not JSON'),
  });
  expect(await run('vayl', ['call', 'recal'], env)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('recall'),
  });
});

test('a new embedded store gets an admin key in a private file, and it is not printed to a pipe', async () => {
  const VAYL_DB = await folder();
  const first = await startServer({ VAYL_DB }, 'unused');
  onTestFinished(() => first.stop());
  const path = join(VAYL_DB, 'admin.key');
  const key = (await readFile(path, 'utf8')).trim();
  expect((await stat(path)).mode & 0o777).toBe(0o600);
  expect(first.output()).toContain(`curl ${first.url}`);
  expect(first.output()).toContain(` '${first.url}/mcp?tools=core' `);
  expect(first.output()).not.toContain(key);
  await restClient(first.url, key).data('remember', { text: 'We use Redux for state' });
  expect(await first.stop()).toBe(0);

  const second = await startServer({ VAYL_DB }, key);
  onTestFinished(() => second.stop());
  expect(await current(restClient(second.url, key))).toEqual(['state=Redux']);
});

test("the demo tells the story without touching the user's store", async () => {
  const VAYL_DB = join(await folder(), 'unmade');
  const { code, stdout } = await run('vayl', ['demo'], { VAYL_DB });
  expect(code).toBe(0);
  expect(stdout).toMatch(/\[SUPERSEDE\] state = Zustand.*1\. Redux {2}\[SUPERSEDED\].*Retracted.*I don't know/s);
  expect(existsSync(VAYL_DB)).toBe(false);
});
