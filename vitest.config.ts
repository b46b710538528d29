import { configDefaults, defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    testTimeout: 60_000,
    hookTimeout: 120_000,
    projects: [
      {
        extends: true,
        test: {
          name: 'unit',
          include: ['{apps,packages,bench}/**/*.test.ts'],
          exclude: [...configDefaults.exclude, '**/*.services.test.ts'],
        },
      },
      { extends: true, test: { name: 'services', include: ['**/*.services.test.ts'] } },
    ],
  },
});
