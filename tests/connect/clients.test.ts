import { existsSync, mkdirSync, readdirSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'smol-toml';
import { expect, test } from 'vitest';
import { newTenant, operator, shared } from '../support/suite.ts';
import { newMachine, read, readJson, save } from './machine.ts';

const desktopFile = (home: string) =>
  join(
    home,
    process.platform === 'darwin' ? 'Library/Application Support' : '.config',
    'Claude/claude_desktop_config.json',
  );

const ENTRIES = {
  'claude-code': (root, home) => readJson(home, '.claude.json').projects[root].mcpServers.vayl,
  'claude-desktop': (_, home) => Object.values(readJson(desktopFile(home)).mcpServers)[0],
  cursor: (root) => readJson(root, '.cursor/mcp.json').mcpServers.vayl,
  vscode: (root) => readJson(root, '.vscode/mcp.json').servers.vayl,
  codex: (root) => parse(read(root, '.codex/config.toml')).mcp_servers.vayl,
  gemini: (root) => readJson(root, '.gemini/settings.json').mcpServers.vayl,
};

async function tellStory(call) {
  await call('remember', { facts: [{ subject: 'state', value: 'Redux' }] });
  expect(await call('remember', { facts: [{ subject: 'state', value: 'Zustand' }] })).toContain('[SUPERSEDE]');
  expect(await call('recall', { question: 'What do we use for state?' })).toMatch(/^.*Zustand/);
}

test('the written entry runs the story in the space of the project, and the hook hands it to the next session', async () => {
  const { home, project, vayl, launch, shell, git } = newMachine();
  const root = project();
  const { stdout } = await vayl(root, ['connect', 'claude-code', '--hook'], shared.env);
  await tellStory(await launch(ENTRIES['claude-code'](root, home)));
  expect(await operator.text('list_memories', { user_id: git(root, 'config', 'vayl.user') })).toContain(
    'state = Zustand',
  );
  for (const secret of [shared.env.VAYL_KEY, shared.env.VAYL_DATABASE_URL].filter(Boolean)) {
    expect(stdout + read(home, '.claude.json')).not.toContain(secret);
  }

  const [{ hooks }] = readJson(root, '.claude/settings.local.json').hooks.SessionStart;
  const started = await shell(hooks[0].command, { VAYL_USER_ID: 'someone-else' });
  const { additionalContext } = JSON.parse(started.stdout).hookSpecificOutput;
  expect(additionalContext).toContain('state = "Zustand"');
  expect(additionalContext).not.toContain('Redux');
  expect(git(root, 'status', '--porcelain')).toBe('');
});

test("a model cannot reach another project's space, unless it was connected with --no-pin", async () => {
  const { project, vayl, launch, git } = newMachine();
  const root = project();
  const other = 'another-project';
  await operator.text('remember', { user_id: other, facts: [{ subject: 'database', value: 'Postgres' }] });
  const wider = { question: 'Which database?', also_user_ids: [other] };

  await vayl(root, ['connect', 'cursor'], shared.env);
  const pinned = await launch(ENTRIES.cursor(root));
  expect(await pinned('list_memories', { user_id: other })).toMatch(/^Access denied/);
  expect(await pinned('recall', wider)).toMatch(/^Access denied/);
  await pinned('remember', { user_id: 'default', facts: [{ subject: 'editor', value: 'Helix' }] });
  expect(await operator.text('list_memories', { user_id: git(root, 'config', 'vayl.user') })).toContain('Helix');

  await vayl(root, ['connect', 'cursor', '--no-pin'], shared.env);
  expect(await (await launch(ENTRIES.cursor(root)))('recall', wider)).toMatch(/^database = Postgres/);
});

test('every client gets the same space from a subfolder, with absolute paths and no unrelated key', async () => {
  const { home, project, vayl, git } = newMachine();
  const root = project();
  const inner = join(root, 'src');
  mkdirSync(inner);
  for (const [client, entryOf] of Object.entries(ENTRIES)) {
    await vayl(inner, ['connect', client], { VAYL_DB: 'store', VAYL_EMBEDDER: 'none', OPENAI_API_KEY: 'unrelated' });
    const { command, env } = entryOf(root, home);
    expect(command).toBe(process.execPath);
    expect({ ...env }).toEqual({
      VAYL_DB: join(inner, 'store'),
      VAYL_EMBEDDER: 'none',
      VAYL_USER_ID: git(root, 'config', 'vayl.user'),
      VAYL_PIN_USER: 'on',
    });
  }
  expect(Object.keys(readJson(desktopFile(home)).mcpServers)).toEqual([expect.stringMatching(/^vayl-shop-\w{8}$/)]);
});

test('a space belongs to a project, not to the name or place of its folder', async () => {
  const { top, project, vayl, git } = newMachine();
  const userOf = async (cwd) =>
    JSON.parse((await vayl(cwd, ['connect', 'cursor', '--print'])).stdout).mcpServers.vayl.env.VAYL_USER_ID;
  const [first, second] = [project('a/app'), project('b/app')];
  git(first, 'commit', '--allow-empty', '-m', 'Start');
  git(first, 'worktree', 'add', '../branch');
  const user = await userOf(first);
  expect(await userOf(second)).not.toBe(user);
  expect(await userOf(join(top, 'a/branch'))).toBe(user);
  expect(await userOf(project('c', 'git@example.com:Acme/app.git'))).toBe(
    await userOf(project('d', 'https://me:token@example.com/acme/app')),
  );

  await vayl(first, ['connect', 'gemini']);
  git(first, 'remote', 'add', 'origin', 'https://example.com/acme/later');
  renameSync(first, join(top, 'moved'));
  expect(await userOf(join(top, 'moved'))).toBe(user);
});

test('--print writes nothing and shows no secret', async () => {
  const { home, project, vayl } = newMachine();
  const root = project();
  const before = read(root, '.git/config');
  const { code, stdout, stderr } = await vayl(root, ['connect', 'codex', '--hook', '--print'], {
    VAYL_KEY: 'ab'.repeat(32),
  });
  expect(code).toBe(0);
  expect(stdout).toContain('[mcp_servers.vayl]');
  expect(stdout + stderr).not.toContain('abab');
  expect([readdirSync(home), readdirSync(root), read(root, '.git/config')]).toEqual([[], ['.git'], before]);
});

test('a committed file gets no path of this machine, and secrets go in a file that only its owner reads', async () => {
  const { top, project, vayl, git } = newMachine();
  const root = project();
  git(root, 'add', save(join(root, '.gemini/settings.json'), '{}'));
  const { stdout } = await vayl(root, ['connect', 'gemini', '--hook'], { VAYL_KEY: 'ab'.repeat(32) });
  expect(ENTRIES.gemini(root)).toEqual({
    command: 'vayl',
    args: ['mcp', '--connection', expect.stringMatching(/^gemini-shop-/)],
  });
  for (const text of [top, process.execPath, 'abab']) expect(read(root, '.gemini/settings.json')).not.toContain(text);
  const [, saved] = /^Saved +(.+\.json)/m.exec(stdout);
  expect(readJson(saved).VAYL_KEY).toBe('ab'.repeat(32));
  expect(statSync(saved).mode & 0o777).toBe(0o600);
});

test('remote entries name the key without holding it, and pin the user', async () => {
  const { home, project, vayl } = newMachine();
  const root = project();
  const references = {
    'claude-code': '{VAYL_API_KEY}',
    cursor: '{env:VAYL_API_KEY}',
    vscode: '{input:vayl-api-key}',
    codex: '"bearer_token_env_var":"VAYL_API_KEY"',
    gemini: '{VAYL_API_KEY}',
  };
  for (const [client, reference] of Object.entries(references)) {
    await vayl(root, ['connect', client, '--url', 'https://memory.example.com/mcp/'], {
      VAYL_API_KEY: 'vayl_sk_secret',
    });
    const entry = JSON.stringify(ENTRIES[client](root, home));
    expect(entry).toContain(reference);
    expect(entry).toMatch(/"https:\/\/memory.example.com\/mcp".*"X-Vayl-User":"shop-\w{8}"/);
    expect(entry).not.toContain('vayl_sk_');
  }
  expect(readJson(root, '.vscode/mcp.json').inputs).toMatchObject([{ id: 'vayl-api-key', password: true }]);
});

test('Claude Desktop reaches a server through the relay, held to its project, and a remote hook reads the same space', async () => {
  const { home, project, vayl, launch, shell } = newMachine();
  const root = project();
  const settings = { VAYL_API_KEY: (await newTenant()).key };
  await vayl(root, ['connect', 'claude-desktop', '--url', shared.url], settings);
  expect(read(desktopFile(home))).not.toContain('vayl_sk_');
  const call = await launch(ENTRIES['claude-desktop'](root, home));
  await tellStory(call);
  expect(await call('list_memories', { user_id: 'another' })).toMatch(/^Access denied/);

  await vayl(root, ['connect', 'cursor', '--url', shared.url, '--hook'], settings);
  expect(read(root, '.cursor/hooks.json')).not.toContain('vayl_sk_');
  const { stdout } = await shell(readJson(root, '.cursor/hooks.json').hooks.sessionStart[0].command);
  expect(JSON.parse(stdout).additional_context).toContain('state = "Zustand"');
});

test.each([
  [['cursor', '--url', 'https://me:hunter2@example.com'], /no password/],
  [['cursor', '--hook', '--budget', 'lots'], /--budget/],
  [['claude-desktop', '--url', 'https://example.com'], /VAYL_API_KEY/],
])('connect %j is refused', async (args, reason) => {
  const { home, vayl } = newMachine();
  const { code, stderr } = await vayl(home, ['connect', ...args]);
  expect([code, existsSync(join(home, '.cursor'))]).toEqual([1, false]);
  expect(stderr).toMatch(reason);
  expect(stderr).not.toContain('hunter2');
});
