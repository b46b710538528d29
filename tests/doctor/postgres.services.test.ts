import { randomBytes } from 'node:crypto';
import { expect, test } from 'vitest';
import { run } from '../support/commands.ts';
import { query } from '../support/store.ts';
import { emptyStore } from '../support/suite.ts';

test('an empty database passes and stays empty', async () => {
  const env = await emptyStore();
  const { code, stdout } = await run('vayl', ['doctor'], env);
  expect(stdout).toMatch(/^ok +schema +\d+ migration/m);
  const made = `select from pg_namespace where nspname = 'vayl' union all select from pg_extension where extname = 'vector'`;
  expect([code, await query(env.VAYL_DATABASE_URL, made)]).toEqual([0, []]);
});

test('the SQL that it suggests for a role with too few rights, and one too many, is enough to start', async () => {
  const env = await emptyStore();
  const url = new URL(env.VAYL_DATABASE_URL);
  url.username = `doctor_${randomBytes(4).toString('hex')}`;
  await query(env.VAYL_DATABASE_URL, `create role ${url.username} login bypassrls password '${url.password}'`);
  const settings = { ...env, VAYL_DATABASE_URL: url.href };

  const { stdout } = await run('vayl', ['doctor'], settings);
  const remedies = [...stdout.matchAll(/^FAIL +(\w+) .*in this database: (.*)$/gm)];
  expect(remedies.map(([, part]) => part)).toEqual(['pgvector', 'role', 'schema']);
  for (const [, , sql] of remedies) await query(env.VAYL_DATABASE_URL, sql);
  expect((await run('vayl', ['doctor'], settings)).code).toBe(0);
  expect((await run('vayl', ['call', 'list_memories'], settings)).code).toBe(0);
});
