import { join } from 'node:path';
import { factConsolidation } from './fact-consolidation.ts';
import { locomo } from './locomo.ts';
import { memora } from './memora.ts';
import { freshStories, heldOutStories, tuningStories } from './stories.ts';
import { storyFile } from './story.ts';
import type { Line, Suite } from './suite.ts';

export type Selection = { data?: string; only?: string; lines?: string; misses?: boolean };
export type Plan = { suite: Suite; lines: Line[] }[];

const DATA_SETS = [factConsolidation, memora, locomo];
const STORY_FILES = new Map([
  [tuningStories, storyFile('tuning')],
  [heldOutStories, storyFile('held-out')],
  [freshStories, storyFile('fresh')],
]);
const STORIES = [...STORY_FILES.keys()];
const SUITES = [...DATA_SETS, ...STORIES];

export const SUITE_NAMES = SUITES.map(({ name }) => name).join(', ');

/** Reads every file up front, so that a bad option fails before the server starts. */
export function planRun({ data, only, lines, misses }: Selection): Plan {
  const suites = only?.split(',').map(suiteNamed) ?? (data ? SUITES : STORIES);
  if (misses && (suites.includes(heldOutStories) || suites.includes(freshStories))) {
    throw new Error('--misses would show the held-out stories. Leave them out, e.g. with --only stories-tuning.');
  }
  if (lines !== undefined && !suites.some((suite) => DATA_SETS.includes(suite))) {
    throw new Error('--lines picks lines of the files under --data. The stories always run whole.');
  }
  return [...new Set(suites)].map((suite) => {
    const file = STORY_FILES.get(suite);
    if (file) return { suite, lines: suite.load(file) };
    if (!data) throw new Error(`${suite.name} needs --data DIR, the folder that holds ${suite.name}.jsonl.`);
    const all = suite.load(join(data, `${suite.name}.jsonl`));
    return { suite, lines: lines?.split(',').map((position) => lineAt(suite, all, position)) ?? all };
  });
}

function suiteNamed(name: string): Suite {
  const suite = SUITES.find((candidate) => candidate.name === name);
  if (!suite) throw new Error(`--only does not know "${name}". Choose from ${SUITE_NAMES}.`);
  return suite;
}

function lineAt(suite: Suite, all: Line[], position: string): Line {
  const line = /^\d+$/.test(position) ? all[Number(position)] : undefined;
  if (!line) throw new Error(`--lines: ${suite.name} has lines 0 to ${all.length - 1}, not "${position}".`);
  return line;
}
