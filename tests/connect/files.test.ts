import { lstatSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { parse as parseJson } from 'jsonc-parser';
import { parse as parseToml } from 'smol-toml';
import { expect, test } from 'vitest';
import { newMachine, read, readJson, save } from './machine.ts';

const MINE = `{
\t// My servers
\t"mcpServers": {
\t\t"other": {"command":   "other"}, // keep
\t},
\t"hooks": { "SessionStart": [{"hooks": [{"type": "command", "command": "date"}]}] }
}
`;

test.each([
  ['comments, tabs and a trailing comma', MINE],
  ['a byte order mark and CRLF', `\uFEFF${MINE.replaceAll('\n', '\r\n')}`],
  ['nothing', ''],
  ['only a comment', '// later'],
])('a file with %s keeps all that it had, and a second run changes nothing', async (_, before) => {
  const { home, vayl } = newMachine();
  const file = save(join(home, '.gemini/settings.json'), before);
  await vayl(home, ['connect', 'gemini', '--hook']);
  const after = read(file);
  const errors = [];
  const { mcpServers, hooks } = parseJson(after.replace(/^\uFEFF/, ''), errors, { allowTrailingComma: true });
  expect(errors).toEqual([]);
  expect(mcpServers.vayl.args).toContain('mcp');
  expect(hooks.SessionStart.at(-1).hooks[0].command).toContain(' context ');
  for (const line of before.split('\n')) expect(after).toContain(line.replace(/\] }\r?$/, ''));
  if (before.includes('\r')) expect(after).not.toMatch(/[^\r]\n/);

  expect((await vayl(home, ['connect', 'gemini', '--hook'])).stdout).toContain(`Unchanged  ${file}`);
  expect(read(file)).toBe(after);
});

test('connecting again replaces the transport and the hook, and keeps what the user added, through a link', async () => {
  const { home, vayl } = newMachine();
  await vayl(home, ['connect', 'gemini', '--hook']);
  const settings = readJson(home, '.gemini/settings.json');
  settings.mcpServers.vayl.timeout = 5;
  const linked = join(home, 'other');
  save(join(linked, '.gemini/keep'), '');
  const file = join(linked, '.gemini/settings.json');
  symlinkSync(save(join(home, 'dotfiles.json'), JSON.stringify(settings)), file);

  await vayl(home, ['connect', 'gemini', '--url', 'https://example.com', '--hook', '--budget', '500'], {
    HOME: linked,
  });
  const { mcpServers, hooks } = readJson(home, 'dotfiles.json');
  expect(mcpServers.vayl).toEqual({ httpUrl: 'https://example.com/mcp', headers: expect.anything(), timeout: 5 });
  expect(hooks.SessionStart).toMatchObject([{ hooks: [{ command: expect.stringMatching(/--budget 500$/) }] }]);
  expect(lstatSync(file).isSymbolicLink()).toBe(true);
});

test('in TOML only our tables change', async () => {
  const { home, vayl } = newMachine();
  const [head, tail] = [
    'model = "x"  # mine\r\n\r\n',
    '\r\n# The other one\r\n[mcp_servers.vayl-old]\r\ncommand   = "other"\r\n',
  ];
  const ours = '[mcp_servers."vayl"]\r\ncommand = "old"\r\nenabled = true\r\n[mcp_servers.vayl.env]\r\nA = "1"\r\n';
  const file = save(join(home, '.codex/config.toml'), head + ours + tail);
  await vayl(home, ['connect', 'codex', '--url', 'https://example.com']);
  const after = read(file);
  expect([after.startsWith(head), after.endsWith(tail)]).toEqual([true, true]);
  expect(parseToml(after).mcp_servers.vayl).toEqual({
    url: 'https://example.com/mcp',
    bearer_token_env_var: 'VAYL_API_KEY',
    http_headers: {},
    enabled: true,
  });
  expect((await vayl(home, ['connect', 'codex', '--url', 'https://example.com'])).stdout).toContain('Unchanged');
});

test.each([
  ['cursor', '.cursor/mcp.json', '{\n  "a": 1\n  "b": 2\n}', /line 3/],
  ['cursor', '.cursor/mcp.json', '{\n  "mcpServers": []\n}', /line 2 must hold an object/],
  ['cursor', '.cursor/mcp.json', Buffer.from('\uFEFF{}', 'utf16le'), /utf-8/],
  ['codex', '.codex/config.toml', 'a = 1\nb = \n', /line 2/],
  ['codex', '.codex/config.toml', 'mcp_servers = { other = { command = "x" } }\n', /not inline/],
])('a %s file that cannot be edited is left alone (%#)', async (client, path, content, reason) => {
  const { home, vayl } = newMachine();
  const file = save(join(home, path), content);
  const { code, stderr } = await vayl(home, ['connect', client]);
  expect(code).toBe(1);
  expect(stderr).toContain(file);
  expect(stderr).toMatch(reason);
  expect(readFileSync(file)).toEqual(Buffer.from(content));
});
