import { createRequire } from 'node:module';
import { join } from 'node:path';
import { findBrowser } from '../../../scripts/setup/find-browser';
import { installedNpmFixture } from '../../../scripts/setup/fixtures';
import { isRoot } from '../../../scripts/setup/programs';
import type { App } from '../../harness/app';
import { bundle } from '../../harness/bundle';
import { done } from '../../harness/model';
import { mapOf } from '../../specs/map/pages';
import { compareWithReference } from '../../specs/map/reference';
import { median } from '../report';
import type { BenchPage } from './pages';

export type Position = 'top' | 'middle';
export interface Measured {
  firstMs: number;
  /** The median over maps of a page that has just changed. */
  ms: number;
  text: string;
}

const SAMPLES = 7;
/** Playwright's snapshot of a whole page takes seconds. */
const SLOW_SAMPLES = 1;

const PAINTED = 'new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)))';

/** Replaces a note on screen with a new element, so that no mapper can answer from memory. */
const CHANGE = `(() => {
  document.querySelector('#bench-note')?.remove();
  const note = Object.assign(document.createElement('div'), { id: 'bench-note', textContent: 'Note ' + (self.notes = (self.notes ?? 0) + 1) });
  note.style.cssText = 'position:fixed;right:0;bottom:0';
  document.body.append(note);
  return ${PAINTED};
})()`;

type Scriptable = { evaluate(script: string): Promise<unknown>; waitForFunction(script: string): Promise<unknown> };

async function prepare(tab: Scriptable, { ready }: BenchPage, position: Position) {
  if (ready) await tab.waitForFunction(ready);
  await tab.evaluate(
    `scrollTo({ top: ${position === 'top' ? 0 : 0.5} * (document.documentElement.scrollHeight - innerHeight), behavior: 'instant' }); ${PAINTED}`,
  );
}

async function sample(
  tab: Scriptable,
  count: number,
  map: () => Promise<{ ms: number; text: string }>,
): Promise<Measured> {
  const first = await map();
  const later = [];
  while (later.length < count) {
    await tab.evaluate(CHANGE);
    later.push(await map());
  }
  return { firstMs: first.ms, ms: median(later.map(({ ms }) => ms)), text: later[0].text };
}

/** Steps of a real run whose action leaves the page alone, so that a step's page time is that of its map. */
export async function measureTabhand(app: App, page: BenchPage, position: Position) {
  const tab = await app.open(page.url);
  await prepare(tab, page, position);
  let checked: Awaited<ReturnType<typeof compareWithReference>> & { viewport: { width: number; height: number } };
  const run = await app.run(tab, async ({ history, elements }) => {
    if ((history.match(/^Step \d+/gm)?.length ?? 0) < SAMPLES) {
      await tab.evaluate(CHANGE);
      return { save_file: { name: `${crypto.randomUUID()}.txt`, content: '' } };
    }
    const viewport = await tab.evaluate(() => ({ width: innerWidth, height: innerHeight }));
    checked = { ...(await compareWithReference(tab, elements)), viewport };
    return done();
  });
  await app.reset();
  if (run.status !== 'done') throw new Error(`The run on ${page.name} ended as ${run.status}: ${run.error}`);
  const [firstMs, ...later] = run.steps.slice(0, SAMPLES + 1).map(({ timing }) => timing.pageMs);
  return { firstMs, ms: median(later), text: mapOf(run.requests[1]), ...checked };
}

export async function startPeers(app: App) {
  const [pageAgent, playwright] = await Promise.all([
    installedNpmFixture('page-agent', '1.12.4'),
    installedNpmFixture('playwright-core', '1.66.1'),
  ]);
  const controller = await bundle(
    join(pageAgent, '../@page-agent/page-controller/dist/lib/page-controller.js'),
    'Peer',
  );
  const { chromium } = createRequire(import.meta.url)(playwright);
  const browser = await chromium.launch({
    executablePath: await findBrowser(),
    chromiumSandbox: !isRoot(),
    args: ['--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
  });
  type Viewport = { width: number; height: number };

  return {
    async pageAgent(page: BenchPage, position: Position, viewport: Viewport) {
      const tab = await app.open(page.url);
      await tab.setViewport(viewport);
      await prepare(tab, page, position);
      await tab.evaluate(`${controller}; self.peer = new Peer.PageController({ viewportExpansion: 0 }); 0`);
      const map = `(async () => {
        const start = performance.now(), { header, content, footer } = await peer.getBrowserState();
        return { ms: performance.now() - start, text: [header.replace(/^Current Page.*\\n/, ''), content, footer].join('\\n') };
      })()`;
      return sample(tab, SAMPLES, () => tab.evaluate(map) as Promise<{ ms: number; text: string }>).finally(() =>
        tab.close(),
      );
    },
    async playwright(page: BenchPage, position: Position, viewport: Viewport) {
      const tab = await browser.newPage({ viewport });
      await tab.goto(page.url);
      await prepare(tab, page, position);
      const map = async () => {
        const start = performance.now();
        const text = await tab.ariaSnapshot({ mode: 'ai', timeout: 120_000 });
        return { ms: performance.now() - start, text };
      };
      return sample(tab, SLOW_SAMPLES, map).finally(() => tab.close());
    },
    close: (): Promise<void> => browser.close(),
  };
}
