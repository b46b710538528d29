import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { restClient } from '../support/rest.ts';
import { program } from '../support/services.ts';
import { exec } from './checkers.ts';
import { newDatabase, ownedBy, serverOn } from './deployment.ts';

test('a backup restored as the manual says serves the same keys, facts and audit log', async () => {
  const [old, fresh, folder] = await Promise.all([newDatabase(), newDatabase(), mkdtemp(join(tmpdir(), 'vayl-dump-'))]);
  onTestFinished(() => rm(folder, { recursive: true }));
  const server = await serverOn(old.env);
  const { key, data } = await server.operator.newTenant();
  await data('remember', { facts: [{ subject: 'editor', value: 'Helix' }] });
  const dump = join(folder, 'vayl.dump');
  await exec(await program('pg_dump'), ['--format=custom', '--schema=vayl', '--no-acl', `--file=${dump}`, old.url]);

  await fresh.admin('create extension vector');
  const owner = await ownedBy(fresh);
  await exec(await program('pg_restore'), ['--no-owner', `--dbname=${owner.url}`, dump]);

  const restored = await serverOn({ ...old.env, VAYL_DATABASE_URL: owner.url }, server.key);
  const tenant = restClient(restored.url, key);
  expect(await tenant.text('recall', { question: 'which editor?' })).toContain('Helix');
  expect(await tenant.text('verify_audit')).toContain('INTACT');
  await restored.operator.newTenant();
});
