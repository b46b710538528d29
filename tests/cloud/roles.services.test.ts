import { expect, test } from 'vitest';
import { type Environment, run } from '../support/commands.ts';
import { newDatabase, ownedBy } from './deployment.ts';

const remember = (env: Environment) =>
  run('vayl', ['call', 'remember', '{"facts": [{"subject": "editor", "value": "Helix"}]}'], env);

async function expectToWork(env: Environment): Promise<void> {
  expect(await remember(env)).toMatchObject({ code: 0, stderr: '' });
  expect((await run('vayl', ['call', 'recall', '{"question": "which editor?"}'], env)).stdout).toContain('Helix');
}

/** Start-up must stop with one line, and the statement that ends it must be all that is needed. */
async function expectToAskFor(statement: string, env: Environment, admin: (sql: string) => Promise<unknown>) {
  const { code, stderr } = await remember(env);
  expect(code).toBe(1);
  expect(stderr.trim().split('\n')).toEqual([expect.stringContaining(statement)]);
  await admin(statement);
  await expectToWork(env);
}

test('an ordinary owner without pgvector is told the one statement to have run, and then works', async () => {
  const database = await newDatabase();
  await expectToAskFor('CREATE EXTENSION vector;', (await ownedBy(database)).env, database.admin);
});

test('pgvector in another schema works once the role may use that schema', async () => {
  const database = await newDatabase();
  const { role, env } = await ownedBy(database);
  await database.admin('create schema "Add Ons"; create extension vector schema "Add Ons"');
  await expectToAskFor(`GRANT USAGE ON SCHEMA "Add Ons" TO ${role};`, env, database.admin);
});

test('a role that cannot create a schema is told so', async () => {
  const database = await newDatabase();
  const { role, env } = await ownedBy(database);
  await database.admin(`create extension vector; alter database ${database.name} owner to postgres`);
  await expectToAskFor(`CREATE SCHEMA vayl AUTHORIZATION ${role};`, env, database.admin);
});

test('a role that bypasses row-level security and cannot leave it behind is refused', async () => {
  const database = await newDatabase();
  const { role, env } = await ownedBy(database, 'bypassrls');
  await database.admin('create extension vector');
  await expectToAskFor(`ALTER ROLE "${role}" NOBYPASSRLS;`, env, database.admin);
});

test('one that may take the restricted role, like a superuser, is bound by the policies', async () => {
  const database = await newDatabase();
  const { role, env } = await ownedBy(database, 'bypassrls');
  await database.admin(`create extension vector; grant vayl_restricted to ${role}`);
  await expectToWork(env);

  await database.admin('create policy nothing on vayl.facts as restrictive using (false)');
  for (const settings of [env, database.env]) {
    expect(await run('vayl', ['call', 'list_memories'], settings)).toMatchObject({
      code: 0,
      stdout: '(no memories yet)\n',
    });
  }
});
