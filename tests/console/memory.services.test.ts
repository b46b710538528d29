import { expect, test } from 'vitest';
import { newTenant } from '../support/suite.ts';
import { signedIn } from './browser.ts';

async function project() {
  const admin = await newTenant();
  const state = (value: string, observed_at: string) =>
    admin.data('remember', { facts: [{ subject: 'state_library', value }], observed_at });
  await state('Redux', '2024-03-01');
  await state('Zustand', '2025-06-01');
  await admin.data('remember', { facts: [{ subject: 'test_runner', value: 'Vitest' }] });
  return admin;
}

test('a space is browsed, filtered and searched with its history', async () => {
  const tab = await signedIn(await project());
  const rows = (name: string) => tab.page.getByRole('list', { name }).getByRole('listitem');
  await tab.sees('2 current facts');
  await tab.sees('Redux', rows('Recently retired'));
  await tab.isAccessible();

  await tab.fill('Search facts', 'test RUNNER');
  await tab.sees('1 current fact');
  await expect.poll(() => rows('Facts').allInnerTexts()).toEqual([expect.stringContaining('Vitest')]);

  await tab.fill('Search facts', 'Which library held our state?');
  await tab.sees('No listed fact has those words');
  await tab.page.keyboard.press('Enter');
  await tab.sees('Zustand', rows('Best matches'));
  await tab.sees('Superseded', rows('Best matches'));
  await tab.isAccessible();
});

test("a subject's timeline opens and closes by keyboard alone", async () => {
  const tab = await signedIn(await project());
  const { page } = tab;
  await tab.sees('Zustand');
  // From the heading: the space, Refresh, the search field, the first fact.
  for (const key of ['Tab', 'Tab', 'Tab', 'Tab', 'Enter']) await page.keyboard.press(key);
  const steps = page.getByRole('region', { name: 'History' }).getByRole('listitem');
  await steps.first().waitFor();
  await expect
    .poll(() => steps.allInnerTexts())
    .toEqual([
      expect.stringMatching(/Zustand\s+Current\s+Since Jun 1, 2025/),
      expect.stringMatching(/Redux\s+Superseded\s+From Mar 1, 2024 to Jun 1, 2025/),
    ]);
  await tab.isAccessible();

  await page.keyboard.press('Escape');
  await expect.poll(() => steps.count()).toBe(0);
  await expect.poll(() => page.locator(':focus').innerText()).toContain('Zustand');
});

test('another space is opened from the list or by name', async () => {
  const admin = await project();
  await admin.data('remember', { user_id: 'ana', agent_id: 'bot', facts: [{ subject: 'city', value: 'Porto' }] });
  const tab = await signedIn(admin);
  await tab.sees('Porto');

  await tab.press('Space ana / bot');
  await tab.isAccessible();
  await tab.press(/^default/);
  await tab.sees('Zustand');

  await tab.press('Space default');
  await tab.fill('User', 'nobody');
  await tab.press('Open by name');
  await tab.sees('Nothing is remembered here yet');
});

test('a large space is loaded a page at a time', async () => {
  const admin = await newTenant();
  for (const batch of [0, 1, 2]) {
    const facts = Array.from({ length: 170 }, (_, at) => ({
      subject: `item_${batch}_${at}`,
      value: `v${batch}x${at}`,
    }));
    await admin.data('remember', { facts });
  }
  const tab = await signedIn(admin);
  await tab.sees('500 current facts so far');
  await tab.press('Load more');
  await tab.sees('510 current facts');
  await tab.go('Graph');
  await tab.sees('Only 150 links are drawn');
});

test('the graph follows links, survives a cycle, and leads to history', async () => {
  const admin = await project();
  const facts = [
    { entity: 'Checkout', subject: 'depends_on', value: 'Billing' },
    { entity: 'Billing', subject: 'owner', value: 'Payments' },
    { entity: 'Payments', subject: 'runs', value: 'billing' },
  ];
  await admin.data('remember', { facts });
  const tab = await signedIn(admin);
  await tab.go('Graph');
  const graph = tab.page.getByRole('figure', { name: 'Linked facts' });
  const links = graph.getByRole('button', { name: /: / });
  await expect.poll(() => links.count()).toBe(5);
  await expect.poll(() => graph.getByRole('button', { name: 'Payments', exact: true }).count()).toBe(1);
  await tab.isAccessible();

  await tab.press('Billing', graph);
  await expect.poll(() => links.allInnerTexts()).toEqual(['runs', 'owner']);
  await tab.press('Billing, owner: Payments');
  await tab.sees('billing_owner', tab.page.getByRole('region', { name: 'History' }));
});

test('the playground remembers a change, and recalls only the new value', async () => {
  const tab = await signedIn(await newTenant());
  await tab.go('Playground');
  const changes = tab.page.getByRole('list', { name: 'Changes' });
  for (const [message, action] of [
    ['We use Redux for state', 'ADD'],
    ['We switched from Redux to Zustand', 'SUPERSEDE'],
  ] as const) {
    await tab.fill('Message', message);
    await tab.press('Remember');
    await tab.sees(action, changes);
  }
  await expect.poll(() => changes.getByRole('deletion').innerText()).toBe('Redux');

  const recall = tab.page.getByRole('region', { name: 'Recall' });
  await tab.fill('Question', 'What do we use for state?');
  await tab.press('Recall');
  await tab.sees('state = Zustand', recall);
  await expect.poll(() => recall.innerText()).not.toContain('Redux');
  await tab.isAccessible();

  await tab.page.getByLabel('With history').check();
  await tab.press('Recall');
  await tab.sees('Redux', recall);
});

test('changes are approved and rejected with old and new side by side', async () => {
  const admin = await project();
  const agent = await admin.principal({ role: 'agent' });
  await agent.data('remember', {
    text: 'Maybe Jotai?',
    facts: [{ subject: 'state_library', value: 'Jotai', confidence: 0.4 }],
  });
  await agent.data('remember', { facts: [{ subject: 'test_runner', value: 'Vitest', op: 'remove' }], source: 'web' });
  await agent.data('remember', { user_id: 'ana', facts: [{ subject: 'city', value: 'Porto' }] });

  const viewer = await signedIn(await admin.principal({ role: 'viewer', scopes: 'default' }));
  await viewer.go('Approvals');
  await viewer.sees('Jotai');
  await expect.poll(() => viewer.page.getByRole('button', { name: 'Approve' }).count()).toBe(0);

  const tab = await signedIn(await admin.principal({ role: 'member' }));
  await tab.go('Approvals');
  await tab.press('default 2');
  const change = tab.page.getByRole('article', { name: 'state_library' });
  await tab.sees('Zustand', change.getByRole('figure', { name: 'Now' }));
  await tab.sees('Jotai', change.getByRole('figure', { name: 'If approved' }));
  await tab.sees('Maybe Jotai?', change);
  await tab.isAccessible();

  await tab.press('Approve', change);
  await change.waitFor({ state: 'detached' });
  await tab.press('Reject');
  await tab.sees('Nothing is waiting in this space');
  expect((await admin.data('list_memories')).facts).toMatchObject([
    { value: 'Vitest', status: 'ACTIVE' },
    { value: 'Jotai', status: 'ACTIVE' },
  ]);
});
