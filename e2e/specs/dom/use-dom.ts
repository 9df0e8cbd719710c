import { resolve } from 'node:path';
import puppeteer, { type Browser, type Page } from 'puppeteer';
import { afterAll, beforeAll } from 'vitest';
import { findBrowser } from '../../../scripts/setup/find-browser';
import { browserArguments } from '../../../scripts/setup/launch';
import { bundle } from '../../harness/bundle';

/**
 * One plain page for a spec file, with no extension. The returned function shows some HTML in it, in which scripts
 * can use `dom` (the exports of `in-page.ts`) and `run` (a new run's frame methods).
 */
export function useDom(): (html: string) => Promise<Page> {
  let browser: Browser;
  let page: Page;
  beforeAll(async () => {
    const script = await bundle(resolve('e2e/specs/dom/in-page.ts'), 'dom');
    browser = await puppeteer.launch({
      executablePath: await findBrowser(),
      pipe: true,
      args: browserArguments({ offline: true }),
    });
    page = await browser.newPage();
    await page.evaluate(script);
  });
  afterAll(() => browser?.close());
  return async (html) => {
    await page.evaluate((html) => {
      window.run?.stop();
      document.open();
      document.write(`<!doctype html><body>${html}`);
      document.close();
      scrollTo(0, 0);
      window.run = dom.startRun();
    }, html);
    return page;
  };
}

export const spacer = '<div style="height:3000px"></div>';
