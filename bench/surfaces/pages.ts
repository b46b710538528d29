import { launchChromium } from '../../tests/support/chromium.ts';
import type { Server } from '../../tests/support/server.ts';
import { timingOf } from '../load/measure.ts';

/** Evaluated at each frame. It gives the page's own clock, which starts with the navigation. */
const SHOWN = `document.querySelector('main h1') && !document.querySelector('[aria-label=Loading]') && performance.now()`;

/** For each page that the navigation links to, the time from a reload until it shows all its data. */
export async function timePages({ url, key }: Server, runs: number): Promise<[string, number][]> {
  const browser = await launchChromium();
  try {
    const page = await browser.newPage({ bypassCSP: true });
    await page.goto(`${url}/console`);
    await page.getByLabel('API key', { exact: true }).fill(key);
    await page.keyboard.press('Enter');
    await page.getByRole('navigation').waitFor();

    const figures: [string, number][] = [];
    for (const link of await page.getByRole('navigation').getByRole('link').all()) {
      await link.click();
      await page.waitForFunction(SHOWN);
      const times: number[] = [];
      while (times.length < runs) {
        await page.reload({ waitUntil: 'commit' });
        times.push(Number(await (await page.waitForFunction(SHOWN)).jsonValue()));
        const [alert] = await page.getByRole('alert').allInnerTexts();
        if (alert) throw new Error(`${page.url()} shows an error: ${alert}`);
      }
      figures.push([`Console: ${await page.locator('main h1').innerText()}`, timingOf(times, 1).p50]);
    }
    return figures;
  } finally {
    await browser.close();
  }
}
