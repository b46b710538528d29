import { copyFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { executable } from '../support/commands.ts';
import { current } from '../support/memory.ts';
import { checkout, INSTALLS, scratchFolder, sh } from '../support/shell.ts';
import { newTenant, shared } from '../support/suite.ts';

const program = (name) => join(checkout, 'tests/clients/programs', name);
const ZUSTAND = expect.stringMatching(/^state = Zustand/);

async function python(packages) {
  const folder = await scratchFolder();
  await sh(folder, 'python3', ['-m', 'venv', '.']);
  await sh(folder, 'bin/pip', ['install', '--quiet', '--no-compile', ...packages]);
  return (name, settings) => sh(folder, 'bin/python', [program(name)], settings);
}

test(
  'the packed TypeScript client is typed, and drives both frameworks inside the space it is bound to',
  INSTALLS,
  async () => {
    const team = await newTenant();
    const project = await scratchFolder();
    await sh(checkout, 'npm', ['run', 'pack:client', '--', project]);
    await writeFile(join(project, 'package.json'), '{"type": "module"}');
    await sh(project, 'npm', [
      'install',
      '--prefer-offline',
      './vayl-client-0.1.0.tgz',
      'ai@7',
      'langchain@1',
      '@langchain/core@1',
    ]);

    await copyFile(program('agents.mjs'), join(project, 'agents.mjs'));
    const answers = JSON.parse(await sh(project, process.execPath, ['agents.mjs'], { URL: team.url, KEY: team.key }));
    expect(answers).toEqual({ ai: ZUSTAND, langchain: ZUSTAND });
    expect((await team.data('history', { subject: 'state', user_id: 'langchain' })).facts).toHaveLength(2);
    expect(await current(team, { user_id: 'victim' })).toEqual([]);

    await writeFile(
      join(project, 'typed.ts'),
      `import { Vayl } from '@vayl/client';
    const vayl = new Vayl({ url: '', key: '' });
    export const answer: string | null = (await vayl.call('recall', { question: 'q' })).data.answer;
    // @ts-expect-error
    await vayl.call('recall', { query: 'q' });`,
    );
    await sh(project, join(checkout, 'node_modules/.bin/tsc'), [
      '--strict',
      '--noEmit',
      '--module',
      'nodenext',
      'typed.ts',
    ]);
  },
);

test('the built Python client drives LangChain inside the space it is bound to', INSTALLS, async () => {
  const team = await newTenant();
  const run = await python([`${join(checkout, 'packages/client-python')}[langchain]`, 'langchain>=1,<2']);
  expect((await run('agent.py', { URL: team.url, KEY: team.key })).trim().split('\n')).toEqual([ZUSTAND, 'invalid']);
  expect((await team.data('history', { subject: 'state', user_id: 'python' })).facts).toHaveLength(2);
  expect(await current(team, { user_id: 'victim' })).toEqual([]);
});

test('the original Vayl client and the official Python MCP client run the story unchanged', INSTALLS, async () => {
  const run = await python(['vayl-mcp==0.10.0', 'mcp==2.4.1']);
  const settings = {
    URL: shared.url,
    KEY: (await newTenant()).key,
    NODE: process.execPath,
    STDIO: executable('vayl-mcp'),
  };
  const answers = await run('other_clients.py', { ...shared.env, ...settings, FASTMCP_CHECK_FOR_UPDATES: 'off' });
  expect(JSON.parse(answers)).toEqual([ZUSTAND, ZUSTAND, ZUSTAND, ZUSTAND]);
});
