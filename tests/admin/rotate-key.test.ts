import { randomBytes } from 'node:crypto';
import { readdir, readFile, rename, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, inject, onTestFinished, test } from 'vitest';
import { type Environment, run } from '../support/commands.ts';
import { current, state } from '../support/memory.ts';
import { type RestClient, restClient } from '../support/rest.ts';
import { startServer } from '../support/server.ts';
import { ownServer } from '../support/suite.ts';

const newKey = () => randomBytes(32).toString('hex');
const rotate = (env: Environment) => run('vayl', ['rotate-key'], env);

async function serverWith(env: Environment, key: string) {
  const server = await startServer(env, key);
  onTestFinished(async () => void (await server.stop()));
  return restClient(server.url, key);
}

async function tenantWithFact(operator: RestClient): Promise<string> {
  const team = await operator.newTenant();
  await state(team, { subject: 'db', value: 'Postgres' });
  await team.data('attest', { subject: 'db' });
  return team.key;
}

async function expectIntact({ url }: RestClient, key: string): Promise<void> {
  const team = restClient(url, key);
  expect(await current(team)).toEqual(['db=Postgres']);
  expect(await team.text('verify_receipt', { receipt_id: 1 })).toMatch('✓ VALID');
  expect(await team.text('verify_audit')).toMatch('INTACT');
}

test('VAYL_KEY changes under running servers, whichever of them created a tenant and when', async () => {
  const [older, newer] = [newKey(), newKey()];
  const stale = await ownServer({ VAYL_KEY: older });
  const both = { ...stale.env, VAYL_KEY: newer, VAYL_KEY_PREVIOUS: older };
  const ready = await serverWith(both, stale.key);
  const keys = [await tenantWithFact(stale.operator), await tenantWithFact(ready)];
  for (const key of keys) await expectIntact(stale.operator, key);

  expect(await rotate(stale.env)).toMatchObject({ code: 1, stderr: expect.stringContaining('VAYL_KEY_PREVIOUS') });
  const [rotated, ...meanwhile] = await Promise.all([rotate(both), tenantWithFact(ready), tenantWithFact(ready)]);
  expect(rotated).toMatchObject({ code: 0, stdout: expect.stringContaining('Rotated') });
  expect((await rotate(both)).stdout).toContain('already');

  const refused = await stale.operator.call('create_principal', { name: 'x', tenant: 'too_late' });
  expect(refused.text).toContain('Restart it with the new key');
  expect((await run('vayl', ['call', 'stats'], stale.env)).code).toBe(1);
  const done = await serverWith({ ...stale.env, VAYL_KEY: newer }, stale.key);
  for (const key of [...keys, ...meanwhile, await tenantWithFact(ready)]) await expectIntact(done, key);
});

test.skipIf(inject('postgres'))(
  'the key file changes under a running server, and an interrupted change resumes',
  async () => {
    const server = await ownServer();
    const folder = server.env.VAYL_DB ?? '';
    const [file, next] = [join(folder, 'master.key'), join(folder, 'master.key.next')];
    const keys = [await tenantWithFact(server.operator)];

    // As after a crash before the commit: the new key is staged, and the store is under the old one.
    const [first, staged] = [await readFile(file, 'utf8'), newKey()];
    await writeFile(next, staged, { mode: 0o600 });
    keys.push(await tenantWithFact(server.operator));
    expect((await rotate(server.env)).stdout).toContain('Rotated the master key of 3 tenant(s)');
    expect(await readFile(file, 'utf8')).toBe(staged);

    // As after a crash between the commit and the rename.
    await rename(file, next);
    await writeFile(file, first, { mode: 0o600 });
    keys.push(await tenantWithFact(await serverWith(server.env, server.key)));
    expect((await rotate(server.env)).code).toBe(0);
    expect(await readFile(file, 'utf8')).toBe(staged);

    expect(await Promise.all([rotate(server.env), rotate(server.env)])).toMatchObject([{ code: 0 }, { code: 0 }]);
    keys.push(await tenantWithFact(server.operator));
    expect(await readFile(file, 'utf8')).not.toContain(staged);
    expect((await stat(file)).mode & 0o777).toBe(0o600);
    expect((await readdir(folder)).filter((name) => name.startsWith('master'))).toEqual(['master.key']);
    const fresh = await serverWith(server.env, server.key);
    for (const key of keys) await expectIntact(fresh, key);
  },
);
