import axe from 'axe-core';
import type { Page } from 'puppeteer';

/** Narrows the panel to 320 px. `check` adds what is wrong with the screen on show, in either theme, to `faults`. */
export async function startAudit(page: Page) {
  await page.setViewport({ width: 320, height: 720 });
  await page.evaluate(axe.source);
  const faults: string[] = [];
  async function check(screen: string) {
    for (const theme of ['light', 'dark']) {
      await page.emulateMediaFeatures([{ name: 'prefers-color-scheme', value: theme }]);
      const options = { resultTypes: ['violations'], ...(theme === 'dark' && { runOnly: 'color-contrast' }) };
      const { violations } = await page.evaluate((options) => window.axe.run(options), options);
      faults.push(...violations.map(({ id, nodes }) => `${screen}, ${theme}: ${id} at ${nodes[0].html}`));
    }
    const tooWide = await page.$$eval('html, .scroller', (all) => all.some((it) => it.scrollWidth > it.clientWidth));
    if (tooWide) faults.push(`${screen}: wider than the panel`);
  }
  return { faults, check };
}
