import { TOOLS } from '@vayl/runtime';
import { expect, test } from 'vitest';
import { MEMORY_SCENARIOS } from './memory-scenarios.ts';
import { TEAM_SCENARIOS } from './team-scenarios.ts';

test('the benchmark times every tool', () => {
  const timed = new Set([...MEMORY_SCENARIOS, ...TEAM_SCENARIOS].map(({ tool }) => tool));
  expect([...timed].sort()).toEqual(TOOLS.map(({ name }) => name).sort());
});
