import { expect, test } from 'vitest';
import { checkout, sh } from '../support/shell.ts';

test('the Node that ran the build accepts its code cache', async () => {
  const rejected = "require('./apps/cli/bin/main.js').script.cachedDataRejected";
  expect(await sh(checkout, process.execPath, ['--print', rejected], { FORCE_COLOR: undefined })).toBe('false\n');
});
