import { configDefaults, defineConfig, type TestProjectInlineConfiguration } from 'vitest/config';
import { PATIENTLY } from './tests/support/patience.ts';

const SERVICES = '**/*.services.test.ts';
const BEHAVIOUR = 'tests/**/*.test.ts';

function project(name: string, include: string[], globalSetup: string[] = []): TestProjectInlineConfiguration {
  const exclude = [...configDefaults.exclude, ...(include.includes(SERVICES) ? [] : [SERVICES])];
  return { extends: true, test: { name, include, exclude, globalSetup } };
}

export default defineConfig({
  test: {
    // These limits end a hang. No test passes or fails by its speed.
    testTimeout: 5 * 60_000,
    hookTimeout: 10 * 60_000,
    teardownTimeout: 2 * 60_000,
    expect: { poll: PATIENTLY },
    maxWorkers: 2,
    projects: [
      project('unit', ['{apps,packages,bench,scripts}/**/*.test.ts']),
      // The same behaviour suites run twice: on the embedded store by keyword, and on Postgres with the real embedder.
      project('embedded', [BEHAVIOUR], ['tests/support/setup-embedded.ts']),
      project('services', [BEHAVIOUR, SERVICES], ['tests/support/setup-services.ts']),
    ],
  },
});
