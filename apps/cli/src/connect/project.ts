import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, isAbsolute, relative, resolve } from 'node:path';
import { readText, writeWhole } from './files.ts';

const USER_KEY = 'vayl.user';

export interface Project {
  /** The top of this worktree. */
  root: string;
  /** The top of the first worktree. */
  main: string;
  /** The user_id of its space. */
  user: string;
}

function git(cwd: string, ...args: string[]) {
  const { status, stdout, stderr } = spawnSync('git', args, {
    cwd,
    encoding: 'utf8',
    env: { ...process.env, LC_ALL: 'C' },
  });
  return { answer: status === 0 ? stdout.trim() : undefined, complaint: stderr?.trim() };
}

/** Null outside a repository, and in a home folder that is kept in one. */
export function findProject(cwd: string): Project | null {
  const { answer, complaint } = git(cwd, 'rev-parse', '--path-format=absolute', '--show-toplevel', '--git-common-dir');
  // Carrying on would put this project's facts in the space that all folders share.
  if (!answer && complaint && !complaint.includes('not a git repository')) throw new Error(`git says: ${complaint}`);
  const [root, common] = answer?.split('\n').map((path) => resolve(path)) ?? [];
  if (!root || !common || (existsSync(homedir()) && root === realpathSync(homedir()))) return null;
  const main = basename(common) === '.git' ? dirname(common) : root;
  const origin = git(root, 'config', 'remote.origin.url').answer;
  const identity = origin ? withoutTransport(origin) : common.replace(/[/\\]?\.git$/, '');
  return { root, main, user: git(root, 'config', '--local', USER_KEY).answer || shortName(identity) };
}

/** Clones over SSH and HTTPS are of one project. */
function withoutTransport(url: string): string {
  return url
    .toLowerCase()
    .replace(/^(\w+:\/\/)?([^/]*@)?([^/:]*)(:\d+\/|[:/]\/?)/, '$3/')
    .replace(/(\.git)?\/*$/, '');
}

/** The last part of a path, fit for a header or a file name, and a hash of the whole. */
export function shortName(path: string): string {
  const name =
    basename(path)
      .toLowerCase()
      .match(/[a-z\d]+/g)
      ?.join('-')
      .slice(0, 24) ?? 'project';
  return `${name}-${createHash('sha256').update(path).digest('hex').slice(0, 8)}`;
}

/** Once recorded, the space outlasts a move of the folder and a change of remote. */
export function recordUser({ root }: Project, user: string): void {
  const { answer, complaint } = git(root, 'config', '--local', '--', USER_KEY, user);
  if (answer === undefined) throw new Error(`git says: ${complaint}`);
}

export function isTracked({ root }: Project, path: string): boolean {
  return Boolean(git(root, 'ls-files', '--', path).answer);
}

/** Has git ignore a file of this project, in this clone only. Says whether that was news. */
export function keepOutOfGit(project: Project, path: string): boolean {
  const { root } = project;
  const inside = relative(root, path);
  if (isAbsolute(inside) || inside.startsWith('..') || isTracked(project, path)) return false;
  if (git(root, 'check-ignore', '--', path).answer) return false;
  const list = resolve(root, git(root, 'rev-parse', '--git-path', 'info/exclude').answer ?? '.git/info/exclude');
  writeWhole(list, `${readText(list).trimEnd()}\n/${inside.replaceAll('\\', '/')}\n`);
  return true;
}
