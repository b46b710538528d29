import { readdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { checkout, INSTALLS, scratchFolder, sh } from '../support/shell.ts';

async function runsTheStory(source) {
  const project = await scratchFolder();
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

test('a packed tarball runs the story outside the checkout', INSTALLS, async () => {
  // Packing builds, so it runs in a clone, and not under the servers of the other tests.
  const clone = await scratchFolder();
  await sh(clone, 'git', ['clone', '--quiet', checkout, '.']);
  await sh(clone, 'npm', ['ci', '--prefer-offline']);
  await sh(clone, 'npm', ['pack']);
  await runsTheStory(
    join(
      clone,
      (await readdir(clone)).find((name) => name.endsWith('.tgz')),
    ),
  );
});

test('an install from a git URL runs the story outside the checkout', INSTALLS, async () => {
  await runsTheStory(`git+${pathToFileURL(checkout).href}`);
});
