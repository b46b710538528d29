import { expect, test } from 'vitest';
import { checkout, sh } from '../support/shell.ts';
import { newTenant } from '../support/suite.ts';

test.each([
  ['coding-agent', /> recall\nstate = Zustand.*1\. Redux {2}\[SUPERSEDED\]/s],
  ['support-bot', /SAFE.*BLOCKED.*Discarded.*SAFE.*Decision #1 recorded/s],
  [
    'medication-list',
    /REPLACE medication: 'warfarin 5 mg' -> 'apixaban 5 mg'.*Approved.*> recall\n(?!.*warfarin).*apixaban.*penicillin/s,
  ],
])('the %s example tells its story', async (name, story) => {
  const { url, key } = await newTenant();
  expect(await sh(checkout, 'node', [`examples/${name}.ts`], { VAYL_URL: url, VAYL_API_KEY: key })).toMatch(story);
});
