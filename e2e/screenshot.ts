import { join } from 'node:path';
import type { Page } from 'puppeteer';
import { PRACTICE_PORT, startPracticeSite } from '../scripts/practice-site/server';
import { buildExtension } from '../scripts/setup/build';
import { PROJECT_ROOT } from '../scripts/setup/cache';
import { startApp } from './harness/app';
import { done, steps } from './harness/model';
import { openPanel } from './harness/panel';
import { planned } from './harness/replies';
import type { ModelRequest } from './harness/request';

// The extension, the page and every action in the picture are real. The model's replies are scripted, so that the
// picture comes out the same each time; a caption must say so.
const TASK = 'Sign in with the practice account. Which of my orders have not arrived yet?';
const SIZE = { page: 860, panel: 400, height: 865 };

const script = steps(
  (request) => planned('Open the orders page', request.click('Orders')),
  (request) =>
    planned(
      'Sign in with the account that the page gives',
      request.type('Username', 'demo'),
      request.type('Password', 'practice'),
      request.click(/<button.*Sign in/),
    ),
  (request) => planned('Report the orders still on their way', done(answerFrom(request))),
);

function answerFrom({ state }: ModelRequest): string {
  const rows = [...state.matchAll(/(\d{4})\W+\d{4}-\d\d-\d\d\W+([A-Za-z ]+?)\W+\d+\W+(\$[\d.]+)\W+(Packing|Shipped)/g)];
  if (!rows.length) throw new Error(`The page shows no open orders:\n${state}`);
  const table = rows.map(([, ...cells]) => `| ${cells.join(' | ')} |`);
  const head = ['| Order | Product | Total | Status |', '|-|-|-:|-|'];
  return [`**${rows.length} orders** are still on their way:\n`, ...head, ...table].join('\n');
}

async function capture(page: Page, width: number): Promise<string> {
  await page.setViewport({ width, height: SIZE.height, deviceScaleFactor: 1.5 });
  return `<img width="${width}" src="data:image/png;base64,${await page.screenshot({ encoding: 'base64' })}">`;
}

const dist = await buildExtension();
const [app, site] = await Promise.all([startApp({ dist }), startPracticeSite(PRACTICE_PORT)]);
try {
  const page = await app.open(site.url);
  const panel = await openPanel(app, page);
  await panel.run(TASK, script);
  await panel.sees('on their way:');
  await panel.page.mouse.move(0, 0);
  const pictures = [await capture(page, SIZE.page), await capture(panel.page, SIZE.panel)];
  // Chrome gives no picture of its whole window, so the two halves are set side by side.
  const sheet = await app.browser.newPage();
  await sheet.setViewport({ width: SIZE.page + SIZE.panel + 24, height: SIZE.height + 16, deviceScaleFactor: 1.5 });
  const style = 'body { display: flex; gap: 8px; margin: 8px; background: #d3e3fd } img { border-radius: 10px }';
  await sheet.setContent(`<!doctype html><style>${style}</style>${pictures.join('')}`);
  await sheet.screenshot({ path: join(PROJECT_ROOT, 'docs/screenshot.png') });
} finally {
  await Promise.all([app.close(), site.close()]);
}
