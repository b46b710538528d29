import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { namesRead, SETTING_GROUPS } from '../../apps/cli/src/settings/index.ts';
import { PROVIDERS } from '../../apps/cli/src/settings/models.ts';
import { REFERENCES, referencePath, renderReference } from './pages.ts';

test.each(REFERENCES)('docs/%s says what the code does', (page) => {
  expect(readFileSync(referencePath(page), 'utf8'), 'Run npm run docs').toBe(renderReference(page));
});

test('the settings reference lists exactly the variables that are read', () => {
  const read = PROVIDERS.flatMap((LLM_PROVIDER) => namesRead(Object.values(SETTING_GROUPS), { LLM_PROVIDER }));
  const listed = readFileSync(referencePath('settings.md'), 'utf8').match(/(?<=^\| `)\w+/gm);
  expect(new Set(listed)).toEqual(new Set(read));
});
