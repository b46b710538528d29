import { execFile } from 'node:child_process';
import { mkdir, mkdtemp, readdir, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { environment } from '../support/commands.ts';

const root = fileURLToPath(new URL('../..', import.meta.url));
const MINUTES = 60_000;
let scratch: string;

// npm passes its own settings down to scripts, and they would point these installs back at the checkout.
const unset = Object.fromEntries(
  Object.keys(process.env).flatMap((name) => (/^npm_/i.test(name) ? [[name, undefined]] : [])),
);
const sh = async (cwd, command, args, settings = {}) =>
  (await promisify(execFile)(command, args, { cwd, env: environment({ ...unset, ...settings }) })).stdout;

beforeAll(async () => {
  scratch = await mkdtemp(join(tmpdir(), 'vayl-package-'));
});
afterAll(() => rm(scratch, { recursive: true, force: true }));

async function runsTheStory(name, source) {
  const project = join(scratch, name);
  await mkdir(project);
  await writeFile(join(project, 'package.json'), '{}');
  await sh(project, 'npm', ['install', '--prefer-offline', source]);
  expect(await readdir(join(project, 'node_modules/.bin'))).toEqual(
    expect.arrayContaining(['vayl', 'vayl-mcp', 'vayl-server']),
  );

  const call = (tool, args) =>
    sh(project, 'node_modules/.bin/vayl', ['call', tool, JSON.stringify(args)], { VAYL_DB: join(project, 'store') });
  await call('remember', { text: 'We use Redux for state' });
  expect(await call('remember', { text: 'We switched from Redux to Zustand' })).toContain(
    '[SUPERSEDE] state = Zustand',
  );
  expect(await call('recall', { question: 'What do we use for state?' })).toMatch(/^state = Zustand/);
  expect(await call('health', {})).toContain('embedder: ok');
}

test('a packed tarball runs the story outside the checkout', { timeout: 5 * MINUTES }, async () => {
  // Packing builds, so it runs in a clone, and not under the servers of the other tests.
  const clone = join(scratch, 'clone');
  await sh(scratch, 'git', ['clone', '--quiet', root, clone]);
  await sh(clone, 'npm', ['ci', '--prefer-offline']);
  await sh(clone, 'npm', ['pack', '--pack-destination', scratch]);
  const tarball = (await readdir(scratch)).find((name) => name.endsWith('.tgz'));
  await runsTheStory('from-tarball', join(scratch, tarball));
});

test('an install from a git URL runs the story outside the checkout', { timeout: 5 * MINUTES }, async () => {
  await runsTheStory('from-git', `git+${pathToFileURL(root).href}`);
});
