import { readFile } from 'node:fs/promises';
import axe from 'axe-core';
import type { Browser, BrowserContextOptions, Locator, Page, Request } from 'playwright-core';
import { afterAll, expect, onTestFinished } from 'vitest';
import { launchChromium } from '../support/chromium.ts';
import { PATIENTLY } from '../support/patience.ts';
import type { RestClient } from '../support/rest.ts';

export interface Tab {
  page: Page;
  /** Every address that the page has asked for. */
  requests: string[];
  /** Resolves once the page has its answers and has shown them. */
  settled(): Promise<void>;
  signIn(key: string): Promise<void>;
  go(title: string): Promise<void>;
  press(name: string | RegExp, within?: Locator): Promise<void>;
  fill(label: string, text: string): Promise<void>;
  sees(text: string | RegExp, within?: Locator): Promise<void>;
  /** Presses a button, and resolves to the path and content of the JSON file that it saves. */
  download(name: string): Promise<{ path: string; json: ReturnType<typeof JSON.parse> }>;
  /** Fails on any axe violation, and on a page that scrolls sideways. */
  isAccessible(): Promise<void>;
}

let browser: Promise<Browser> | undefined;
afterAll(async () => (await browser)?.close());

/** A new tab on the console. Its test fails if a script throws or the content security policy blocks anything. */
export async function openTab(url: string, options: BrowserContextOptions = {}): Promise<Tab> {
  browser ??= launchChromium();
  const context = await (await browser).newContext({ locale: 'en-US', timezoneId: 'UTC', ...options });
  context.setDefaultTimeout(PATIENTLY.timeout);
  await context.addInitScript(axe.source);
  const page = await context.newPage();
  const [faults, requests]: [string[], string[]] = [[], []];
  page.on('pageerror', ({ message }) => faults.push(message));
  page.on('console', (line) => /Content Security Policy|Trusted/.test(line.text()) && faults.push(line.text()));
  const unanswered = new Set<Request>();
  page.on('request', (request) => {
    requests.push(request.url());
    if (request.url().includes('/v1/')) unanswered.add(request);
  });
  page.on('response', (response) => unanswered.delete(response.request()));
  page.on('requestfailed', (request) => unanswered.delete(request));
  page.on('load', () => unanswered.clear());
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  await page.goto(`${url}/console`);

  const everywhere = page.locator('body');
  const settled = async () => {
    await expect.poll(() => unanswered.size).toBe(0);
    await page.getByRole('status', { name: 'Loading' }).first().waitFor({ state: 'detached' });
  };
  const tab: Tab = {
    page,
    requests,
    settled,
    async signIn(key) {
      await tab.fill('API key', key);
      await page.keyboard.press('Enter');
    },
    async go(title) {
      await page.getByRole('navigation').getByRole('link', { name: title }).click();
      await page.getByRole('heading', { name: title, level: 1 }).waitFor();
      await settled();
    },
    press: (name, within = everywhere) => within.getByRole('button', { name, exact: true }).click(),
    fill: (label, text) => page.getByLabel(label, { exact: true }).fill(text),
    sees: (text, within = everywhere) => within.getByText(text).filter({ visible: true }).first().waitFor(),
    async download(name) {
      const [saved] = await Promise.all([page.waitForEvent('download'), tab.press(name)]);
      const path = await saved.path();
      return { path, json: JSON.parse(await readFile(path, 'utf8')) };
    },
    async isAccessible() {
      await settled();
      const { violations } = await page.evaluate<axe.AxeResults>(
        "axe.run({ resultTypes: ['violations'], preload: false })",
      );
      expect(
        violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`)),
      ).toEqual([]);
      expect(await page.evaluate('document.documentElement.scrollWidth - innerWidth')).toBeLessThanOrEqual(0);
    },
  };
  return tab;
}

export async function signedIn(
  { url, key }: Pick<RestClient, 'url' | 'key'>,
  options?: BrowserContextOptions,
): Promise<Tab> {
  const tab = await openTab(url, options);
  await tab.signIn(key);
  await tab.page.getByRole('navigation').waitFor();
  return tab;
}
