import { execFile, execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { onTestFinished } from 'vitest';
import { type Environment, executable, type Finished } from '../support/commands.ts';

export interface StdioEntry {
  command: string;
  args: string[];
  env?: Record<string, string>;
}

/** A home folder and projects of its own. Nothing of the real environment reaches its programs but the PATH. */
export function newMachine() {
  const top = realpathSync(mkdtempSync(join(tmpdir(), "vayl o'machine-")));
  onTestFinished(() => rmSync(top, { recursive: true, force: true }));
  const home = join(top, 'home');
  mkdirSync(home);
  const bare = { PATH: process.env.PATH ?? '', HOME: home, USERPROFILE: home, GIT_CONFIG_NOSYSTEM: '1' };

  const exec = (cwd: string, program: string, args: string[], settings: Environment = {}) =>
    new Promise<Finished>((resolve) => {
      const child = execFile(program, args, { cwd, env: { ...bare, ...settings } }, (_, stdout, stderr) =>
        resolve({ code: child.exitCode, stdout, stderr }),
      );
    });
  const git = (cwd: string, ...args: string[]): string =>
    execFileSync('git', ['-c', 'user.name=test', '-c', 'user.email=test@example.com', ...args], {
      cwd,
      env: bare,
      stdio: 'pipe',
    })
      .toString()
      .trim();

  return {
    top,
    home,
    git,
    vayl: (cwd: string, args: string[], settings?: Environment) =>
      exec(cwd, process.execPath, [executable('vayl'), ...args], settings),
    shell: (command: string, settings?: Environment) => exec(top, 'sh', ['-c', command], settings),
    project(path = 'shop', origin?: string): string {
      const root = join(top, path);
      mkdirSync(root, { recursive: true });
      git(root, 'init');
      if (origin) git(root, 'remote', 'add', 'origin', origin);
      return root;
    },
    /** Launches an entry as a client does. Resolves to a function that calls a tool for its text. */
    async launch({ command, args, env }: StdioEntry) {
      const client = new Client({ name: 'test', version: '0' });
      await client.connect(new StdioClientTransport({ command, args, cwd: top, env: { ...bare, ...env } }));
      onTestFinished(() => client.close());
      return async (name: string, given: Record<string, unknown>): Promise<string> => {
        const { content } = await client.callTool({ name, arguments: given });
        return (content as { text: string }[])[0]?.text ?? '';
      };
    },
  };
}

export const read = (...path: string[]): string => readFileSync(join(...path), 'utf8');
export const readJson = (...path: string[]) => JSON.parse(read(...path));

export function save(path: string, content: string | Buffer): string {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}
