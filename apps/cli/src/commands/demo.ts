import { mkdtempDisposable } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { callLocally } from '../call-locally.ts';
import { withRuntime } from '../open-runtime.ts';
import { readSettings } from '../settings/index.ts';

const STORY: [tool: string, args: Record<string, string>][] = [
  ['remember', { text: 'We use Redux for state' }],
  ['remember', { text: 'We use Sentry for error tracking' }],
  ['remember', { text: 'We switched from Redux to Zustand' }],
  ['recall', { question: 'What do we use for state?' }],
  ['history', { subject: 'state' }],
  ['remember', { text: 'What if we tried MobX?' }],
  ['forget', { text: 'We dropped Sentry' }],
  ['recall', { question: 'What do we use for error tracking?' }],
];

/** It ignores the environment, so that it touches none of the user's data and calls no model. */
export async function demo(): Promise<void> {
  await using folder = await mkdtempDisposable(join(tmpdir(), 'vayl-demo-'));
  console.log('Setting up a throwaway store…');
  await withRuntime(readSettings({ VAYL_DB: folder.path, VAYL_EMBEDDER: 'none' }), async (runtime) => {
    for (const [tool, args] of STORY) {
      const { outcome, text } = await callLocally(runtime, tool, args);
      console.log(`\n> ${tool} "${Object.values(args).join(' ')}"\n${text}`);
      if (outcome !== 'ok') process.exitCode = 1;
    }
  });
}
