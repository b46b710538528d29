import type { TestProject } from 'vitest/node';
import { shareServer } from './setup.ts';

export default function setup(project: TestProject): Promise<() => Promise<void>> {
  return shareServer(project);
}
