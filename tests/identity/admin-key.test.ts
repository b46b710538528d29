import { randomBytes } from 'node:crypto';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { run } from '../support/commands.ts';
import { restClient } from '../support/rest.ts';
import { startServer } from '../support/server.ts';
import { emptyStore, shared } from '../support/suite.ts';

test('replicas that start together share one admin key from a secret, and a restart does not undo its erasure', async () => {
  const key = `vayl_sk_${randomBytes(32).toString('hex')}`;
  const folder = await mkdtemp(join(tmpdir(), 'vayl-secret-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  await writeFile(join(folder, 'key'), `${key}\n`);
  const store = await emptyStore();
  const start = async (settings: object) => {
    const server = await startServer({ ...store, ...settings }, key);
    onTestFinished(async () => void (await server.stop()));
    return { ...server, admin: restClient(server.url, key) };
  };

  const [one, two] = await Promise.all([
    start({ VAYL_ADMIN_KEY: key }),
    start({ VAYL_ADMIN_KEY_FILE: join(folder, 'key') }),
  ]);
  const { principals } = await two.admin.data('list_principals');
  expect(principals).toMatchObject([{ role: 'admin', tenant: 'default' }]);
  expect(one.output() + two.output()).not.toContain(key);

  await one.admin.data('revoke_principal', { principal_id: principals[0].id, erase: true });
  const restarted = await start({ VAYL_ADMIN_KEY: key });
  expect((await restarted.admin.call('list_principals')).status).toBe(401);
  expect(restarted.output()).toContain('VAYL_ADMIN_KEY has been revoked');
});

test('a short admin key stops start-up, and is not shown', async () => {
  const { code, stderr } = await run('vayl-server', [], { ...shared.env, VAYL_ADMIN_KEY: 'vayl_sk_changeme' });
  expect([code, stderr]).toEqual([1, expect.stringContaining('VAYL_ADMIN_KEY must be')]);
  expect(stderr).not.toContain('changeme');
});
