import { expect, test } from 'vitest';
import { run } from '../support/commands.ts';
import { restClient } from '../support/rest.ts';
import { tamper } from '../support/sql.ts';
import { newTenant, shared } from '../support/suite.ts';
import { signedIn } from './browser.ts';

const city = { user_id: 'ana', facts: [{ subject: 'city', value: 'Porto' }] };

test('the audit log is read and verified, and an edited entry stands out', async () => {
  const admin = await newTenant();
  await admin.data('remember', city);
  const tab = await signedIn(admin);
  await tab.go('Audit log');
  await tab.sees('city = Porto', tab.page.getByRole('row', { name: 'remember' }));
  await tab.press('Verify the log');
  await tab.sees(/Intact: \d+ entries match/);
  await tab.isAccessible();

  await tab.fill('Entries about user', 'nobody');
  await tab.press('Filter');
  await tab.sees('No call has named this user');

  await tab.settled();
  await tamper(shared.env, admin.tenant, "update vayl.audit set action = 'health' where $own and action = 'remember'");
  await tab.fill('Entries about user', 'ana');
  await tab.press('Filter');
  await tab.sees('Forged or edited');
  await tab.press('Verify the log');
  await tab.sees(/Broken at entry \d+/);
});

test('an export that spans several pages is saved as one whole file', async () => {
  const admin = await newTenant();
  const facts = Array.from({ length: 30 }, (_, at) => ({
    subject: `note_${at}`,
    value: `${at} ${'word '.repeat(600)}`,
  }));
  await admin.data('remember', { user_id: 'ana', facts });
  expect((await admin.data('export_memory', { user_id: 'ana' })).complete).toBe(false);

  const tab = await signedIn(admin);
  await tab.go('Privacy');
  const { json } = await tab.download('Export');
  expect(json).toMatchObject({ user_id: 'ana', complete: true, facts: facts.map(({ subject }) => ({ subject })) });
});

test('a person is erased only once their name is typed, and the receipt verifies offline', async () => {
  const admin = await newTenant();
  await admin.data('remember', city);
  const tab = await signedIn(admin);
  await tab.sees('Porto');
  await tab.go('Privacy');
  await tab.fill('User to erase', 'ana');
  await tab.press('Erase…');
  await tab.fill('Type ana to confirm', 'anna');
  await tab.page.keyboard.press('Enter');
  await tab.isAccessible();
  expect(await admin.text('list_memories', { user_id: 'ana' })).toContain('Porto');

  await tab.fill('Type ana to confirm', 'ana');
  await tab.press('Erase for good');
  await tab.sees(/Receipt #\d+ is valid/);
  await tab.isAccessible();
  const { path, json } = await tab.download('Download receipt');
  const { public_key } = await admin.data('export_public_key');
  expect((await run('vayl', ['verify', path, '--key', public_key])).stdout).toContain('✓ VALID: erasure');

  await tab.page.keyboard.press('Escape');
  await tab.fill('Receipt number', String(json.payload.id));
  await tab.press('Verify');
  expect((await tab.download('Download receipt')).json.signature).toBe(json.signature);
  await tab.go('Facts');
  await tab.sees('Nothing is remembered here yet');
});

test('one subject is erased from its history', async () => {
  const admin = await newTenant();
  await admin.data('remember', { ...city, facts: [...city.facts, { subject: 'plan', value: 'Pro' }] });
  const tab = await signedIn(admin);
  await tab.press(/^city/);
  await tab.press('Erase this subject…');
  await tab.fill('Type city to confirm', 'city');
  await tab.press('Erase for good');
  await tab.sees(/Receipt #\d+ is valid/);
  await tab.press('Close');
  await tab.sees('Nothing is kept about this subject');
  expect((await admin.data('list_memories', { user_id: 'ana' })).facts).toMatchObject([{ subject: 'plan' }]);
});

test('a key is issued, shown once and revoked', async () => {
  const tab = await signedIn(await newTenant());
  const dialog = tab.page.getByRole('dialog');
  await tab.go('Keys');
  await tab.press('Issue a key');
  await tab.fill('Name', 'dashboard');
  await dialog.getByRole('radio', { name: 'viewer' }).check();
  await tab.fill('Only these users', 'ana, bo');
  await tab.fill('Last day', '2001-01-01');
  await tab.press('Issue key');
  await tab.sees('expires_at', dialog.getByRole('alert'));
  await tab.isAccessible();

  await tab.fill('Last day', '');
  await tab.press('Issue key');
  const issued = restClient(shared.url, await dialog.getByText(/^vayl_sk_/).innerText());
  expect(await issued.data('get_access')).toMatchObject({ role: 'viewer', scopes: ['ana', 'bo'], grants: [] });
  await tab.press('Close');
  expect(await tab.page.content()).not.toContain(issued.key);
  await expect.poll(() => tab.page.locator(':focus').innerText()).toContain('Issue a key');

  await tab.press('Revoke dashboard');
  await tab.isAccessible();
  await tab.press('Revoke key');
  await tab.sees('revoked', tab.page.getByRole('row', { name: 'dashboard' }));
  expect((await issued.call('get_access')).status).toBe(401);
});

test('agents are paused and resumed, after write actions are turned on', async () => {
  const admin = await newTenant();
  const agent = await admin.principal({ role: 'agent' });
  const tab = await signedIn(admin);
  await tab.go('Usage');
  await tab.press('Pause agents…');
  await tab.isAccessible();
  await tab.press('Turn on');
  await tab.fill('Reason', 'Bad import');
  await tab.press('Pause now');
  await tab.sees('Agents are paused');
  await tab.sees('Bad import');
  expect((await agent.call('remember', city)).status).toBe(403);

  await tab.press('Resume agents…');
  await tab.press('Resume now');
  await tab.sees('Agents are running');
  expect((await agent.call('remember', city)).status).toBe(200);
});

test('usage is charted, and the same figures are given as a table', async () => {
  const admin = await newTenant();
  for (const value of ['Porto', 'Faro', 'Braga']) await admin.data('remember', { facts: [{ subject: 'city', value }] });
  const tab = await signedIn(admin);
  await tab.go('Usage');
  const reconciled = tab.page.getByRole('region', { name: 'How facts were reconciled' });
  await expect.poll(() => reconciled.innerText()).toMatch(/SUPERSEDE\s+2\s+ADD\s+1/);

  await tab.page.getByLabel('7 days').check();
  await tab.page.getByRole('radio', { name: 'Changes' }).check();
  await tab.page.getByText('Show as a table').click();
  const daysAndSum = async () => {
    const figures = await tab.page.getByRole('table').locator('td:last-child').allInnerTexts();
    return [figures.length, figures.reduce((sum, figure) => sum + Number(figure), 0)];
  };
  await expect.poll(daysAndSum).toEqual([7, 3]);
  await tab.isAccessible();
});
