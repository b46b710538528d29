import { expect, test } from 'vitest';
import { freePort } from '../support/services.ts';
import { newTenant, replica, shared } from '../support/suite.ts';
import { openTab, signedIn } from './browser.ts';

test('a key is kept for its tab alone, stays out of every address, and goes at sign-out', async () => {
  const admin = await newTenant();
  const tab = await openTab(shared.url);
  const { page } = tab;
  await tab.signIn('vayl_sk_wrong');
  await tab.sees('That key was not accepted');
  await tab.isAccessible();

  await tab.signIn(` ${admin.key} `);
  await tab.sees('Nothing is remembered here yet');
  await page.reload();
  await tab.sees('Nothing is remembered here yet');

  const other = await page.context().newPage();
  await other.goto(page.url());
  await other.getByLabel('API key').waitFor();
  expect(JSON.stringify([tab.requests, page.url(), await page.context().storageState()])).not.toContain(admin.key);
  expect(tab.requests.filter((url) => !url.startsWith(shared.url))).toEqual([]);

  await tab.press('Sign out');
  await page.getByLabel('API key').waitFor();
  expect(await page.evaluate('sessionStorage.length')).toBe(0);
});

const MEMORY = ['Facts', 'Graph', 'Playground', 'Approvals'];
const WORKSPACE = ['Usage', 'Audit log', 'Privacy'];

test.each([
  [{ role: 'admin' }, [...MEMORY, ...WORKSPACE, 'Keys']],
  [{ role: 'member' }, [...MEMORY, ...WORKSPACE]],
  [{ role: 'agent', scopes: 'ana' }, [...MEMORY, ...WORKSPACE]],
  [{ role: 'viewer', scopes: 'ana', grants: 'assistant:read' }, [...MEMORY, ...WORKSPACE]],
  [{ role: 'auditor' }, WORKSPACE],
])('%j is offered only pages that it can use', async (principal, pages) => {
  const tab = await signedIn(await (await newTenant()).principal(principal));
  await expect.poll(() => tab.page.getByRole('navigation').getByRole('link').allInnerTexts()).toEqual(pages);
  for (const title of pages) {
    await tab.go(title);
    await expect.poll(() => tab.page.getByRole('alert').allInnerTexts()).toEqual([]);
    if (principal.role === 'admin' || principal.role === 'auditor') await tab.isAccessible();
  }
  expect(tab.requests.filter((url) => url.includes('/v1/')).length).toBeLessThanOrEqual(10);
});

test('a revoked key is signed out at its next call', async () => {
  const admin = await newTenant();
  const member = await admin.principal({ role: 'member' });
  const tab = await signedIn(member);
  await tab.sees('Nothing is remembered here yet');
  await tab.settled();
  await admin.data('revoke_principal', { principal_id: member.id });
  await tab.press('Refresh');
  await tab.sees('Your key has expired or been revoked');
  expect(await tab.page.evaluate('sessionStorage.length')).toBe(0);
});

test('a page says when the server is gone, and recovers when it is back', async () => {
  const port = { VAYL_PORT: await freePort() };
  const server = await replica(port);
  const tab = await signedIn({ url: server.url, key: (await newTenant()).key });
  await server.stop();
  await tab.go('Keys');
  await tab.sees('No answer came from');
  await tab.isAccessible();

  await replica(port);
  await tab.press('Try again');
  await tab.page.getByRole('table', { name: 'Principals' }).waitFor();
});
