import { expect, test } from 'vitest';
import { newTenant } from '../support/suite.ts';
import { signedIn } from './browser.ts';

const markup = (place: string): string =>
  `"><img id=planted src=/planted onerror=alert(1)><script>alert(2)</script>${place}`;

test('markup in anything that was stored is shown as text', async () => {
  const admin = await newTenant();
  const agent = await admin.principal({ name: markup('name'), role: 'agent' });
  const said = {
    user_id: markup('user'),
    source: markup('source'),
    text: markup('sentence'),
    metadata: { note: markup('meta').slice(1) },
  };
  const fact = { entity: markup('entity'), subject: 'site' };
  await agent.data('remember', { ...said, facts: [{ ...fact, value: markup('old') }] });
  await agent.data('remember', { ...said, facts: [{ ...fact, value: markup('new'), confidence: 0.3 }] });
  await admin.data('configure_workspace', { write_actions: true });
  await admin.data('pause_agent', { reason: markup('reason') });

  const tab = await signedIn(admin);
  const shows = async (...places: string[]) => {
    for (const place of places) await tab.sees(markup(place).slice(1));
    expect(await tab.page.locator('#planted, body script').count()).toBe(0);
  };
  await tab.press(/old/);
  await shows('user', 'old', 'new', 'source', 'meta');
  for (const [title, ...places] of [
    ['Graph', 'entity', 'old'],
    ['Approvals', 'old', 'new', 'sentence', 'source'],
    ['Usage', 'reason'],
    ['Audit log', 'name', 'user', 'old'],
    ['Keys', 'name'],
  ] as const) {
    await tab.go(title);
    await shows(...places);
  }
  await tab.go('Playground');
  await tab.fill('Question', `${markup('entity')} site`);
  await tab.press('Recall');
  await shows('old');
  expect(tab.requests.filter((url) => url.includes('planted'))).toEqual([]);
});

test('the browser refuses to turn a string into markup on this page', async () => {
  const { url, key } = await newTenant();
  const { page } = await signedIn({ url, key });
  // In a tab of its own, since the refusal is logged as a fault.
  const other = await page.context().newPage();
  await other.goto(`${url}/console`);
  await expect(other.evaluate("document.body.innerHTML = '<b>bold</b>'")).rejects.toThrow('TrustedHTML');
});

test('every page fits a phone in the dark, however long the stored words are', async () => {
  const admin = await newTenant();
  const long = 'w'.repeat(200);
  await admin.principal({ name: long, role: 'viewer', scopes: long });
  for (const confidence of [0.95, 0.3]) {
    const facts = [{ subject: long, value: `${confidence}${long}`, scope: long, confidence }];
    await admin.data('remember', { user_id: long, text: long, source: long, facts });
  }
  const tab = await signedIn(admin, { viewport: { width: 360, height: 740 }, colorScheme: 'dark', hasTouch: true });
  await tab.press(/0\.95/);
  await tab.isAccessible();
  await tab.press('Close history');
  for (const title of ['Facts', 'Graph', 'Playground', 'Approvals', 'Usage', 'Audit log', 'Privacy', 'Keys']) {
    await tab.go(title);
    await tab.isAccessible();
  }
});

test('the theme follows the system until it is switched, and the choice is kept', async () => {
  const tab = await signedIn(await newTenant(), { colorScheme: 'dark' });
  const background = () => tab.page.evaluate<string>('getComputedStyle(document.body).backgroundColor');
  const isDark = async () => Number(/\d+/.exec(await background())) < 128;
  await expect.poll(isDark).toBe(true);
  await tab.press('Switch between light and dark');
  await tab.page.reload();
  await tab.sees('Nothing is remembered here yet');
  await expect.poll(isDark).toBe(false);
});
