import { expect, test } from 'vitest';
import { run } from '../support/commands.ts';
import { newDatabase } from './deployment.ts';

test('status and sql change nothing, and the printed SQL makes a schema that needs no more', async () => {
  const { env, admin } = await newDatabase();
  expect((await run('vayl', ['migrate', 'status'], env)).stdout).toMatch(/^0 of (\d+) migrations applied, \1 pending/);
  const { stdout: script } = await run('vayl', ['migrate', 'sql'], env);
  expect(await admin(`select to_regnamespace('vayl') as schema`)).toEqual([{ schema: null }]);

  await admin(script);
  expect((await run('vayl', ['migrate', 'up'], env)).stdout).toMatch(/^The schema is up to date/);
  expect((await run('vayl', ['call', 'remember', '{"text": "We use Redux for state"}'], env)).code).toBe(0);
});

test('up applies what is pending once, and a schema from a newer release is refused', async () => {
  const { env, admin } = await newDatabase();
  expect((await run('vayl', ['migrate'], env)).stdout).toMatch(/^Applied \d+ migration/);
  expect((await run('vayl', ['migrate'], env)).stdout).toMatch(/^The schema is up to date/);

  await admin(`insert into vayl.migrations (position, hash) values (9999, 'from the future')`);
  for (const command of [['migrate', 'status'], ['migrate', 'up'], ['serve']]) {
    const refused = await run('vayl', command, { ...env, VAYL_PORT: '0' });
    expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining('a newer release has upgraded it') });
  }
});
