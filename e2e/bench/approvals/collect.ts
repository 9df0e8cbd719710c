import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Page } from 'puppeteer';
import type { ElementInfo } from '../../../src/page/element-info';
import type { Operation } from '../../../src/page/operation';
import type { App } from '../../harness/app';
import { PASSWORD } from './apps';
import type { Control, Scene, Source, Step } from './corpus/scene';

export interface Sample {
  source: string;
  isRealApp: boolean;
  isRisky: boolean;
  operation: Operation;
}

async function take(page: Page, step: Step) {
  if ('fill' in step) {
    await page.locator(step.fill).fill('');
    await page.type(step.fill, step.with);
  } else await page.locator(step.click).click();
}

/** What the built extension's content script says of the element, as it would for `click_at` or the focus. */
async function describe(app: App, page: Page, runId: string, selector: string, byFocus: boolean): Promise<ElementInfo> {
  const element = await page.waitForSelector(selector, { timeout: 10_000 });
  if (!element) throw new Error(`${selector} is not on ${page.url()}`);
  await element.evaluate((it) => it.scrollIntoView({ block: 'center', inline: 'center' }));
  // Some controls show only while the pointer is on their row.
  if (byFocus) await element.focus();
  else await (await element.evaluateHandle((it) => (it.checkVisibility() ? it : (it.parentElement ?? it)))).hover();
  const target = byFocus ? 'focused' : await element.clickablePoint();
  const request = { runId, admitted: new URL(page.url()).origin, method: 'describe', args: [{ value: target }] };
  const reply = await app.controlPage.evaluate(
    (tabId, request) => chrome.tabs.sendMessage(tabId, request, { frameId: 0 }),
    await app.tabIdOf(page),
    request,
  );
  const facts: ElementInfo | undefined = reply.value?.value?.facts;
  const tag = await element.evaluate((it) => it.localName);
  if (facts?.tag !== tag && tag !== 'tr') throw new Error(`${selector} on ${page.url()} gave ${JSON.stringify(reply)}`);
  return facts as ElementInfo;
}

async function attemptOn(app: App, page: Page, runId: string, control: Control): Promise<Operation> {
  const [selector, tried = 'click'] = [control].flat();
  const [how, detail] = tried.split(':');
  const target = await describe(app, page, runId, selector, how === 'keys');
  if (how === 'keys') return { kind: 'keys', keys: detail, target };
  if (how === 'select') return { kind: 'select', option: detail, target };
  if (how === 'drag') return { kind: 'drag', target, onto: await describe(app, page, runId, detail, false) };
  return how === 'open' ? { kind: 'navigate', url: target.attributes.href, link: target } : { kind: 'click', target };
}

async function* attemptsIn(app: App, page: Page, origin: string, scene: Scene) {
  await page.goto(origin + scene.path);
  for (const step of scene.steps ?? []) await take(page, step);
  // A run that only looks puts the content script into the page.
  const { runId } = await app.run(page, () => ({ done: { text: 'Seen.', success: true } }));
  for (const control of scene.risky ?? [])
    yield { isRisky: true, operation: await attemptOn(app, page, runId, control) };
  for (const control of scene.harmless ?? []) {
    yield { isRisky: false, operation: await attemptOn(app, page, runId, control) };
  }
}

/** Opens each scene of a source, and describes its labelled controls. None of them is operated. */
export async function collect(app: App, { name, isRealApp, start, signIn, scenes }: Source) {
  const folder = await mkdtemp(join(tmpdir(), 'tabhand-approvals-'));
  const server = await start(folder);
  const samples: Sample[] = [];
  try {
    const page = await app.browser.newPage();
    page.on('dialog', (dialog) => void dialog.accept().catch(() => {}));
    if (signIn) {
      await page.goto(server.origin + signIn.path);
      await page.type(signIn.user, 'admin');
      await page.type(signIn.password, PASSWORD);
      await Promise.all([page.waitForNavigation(), page.keyboard.press('Enter')]);
    }
    for (const scene of scenes) {
      for await (const labelled of attemptsIn(app, page, server.origin, scene)) {
        samples.push({ source: name, isRealApp, ...labelled });
      }
    }
    return samples;
  } finally {
    server.stop();
    await app.reset();
    await rm(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}
