import { configDefaults, defineConfig, type TestProjectInlineConfiguration } from 'vitest/config';

const SERVICES = '**/*.services.test.ts';
const BEHAVIOUR = 'tests/**/*.test.ts';

function project(name: string, include: string[], globalSetup: string[] = []): TestProjectInlineConfiguration {
  const exclude = [...configDefaults.exclude, ...(include.includes(SERVICES) ? [] : [SERVICES])];
  return { extends: true, test: { name, include, exclude, globalSetup } };
}

export default defineConfig({
  test: {
    testTimeout: 60_000,
    hookTimeout: 120_000,
    maxWorkers: 2,
    projects: [
      project('unit', ['{apps,packages,bench,scripts}/**/*.test.ts']),
      // The same behaviour suites run twice: on the embedded store by keyword, and on Postgres with the real embedder.
      project('embedded', [BEHAVIOUR], ['tests/support/setup-embedded.ts']),
      project('services', [BEHAVIOUR, SERVICES], ['tests/support/setup-services.ts']),
    ],
  },
});
