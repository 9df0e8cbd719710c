import { resolve } from 'node:path';
import type { Page } from 'puppeteer';
import type { ControlType, ControlValue, RunReport } from '../../extension/messaging/control';
import { type LaunchOptions, launchWithExtension, openExtensionTab, openSidePanel } from '../../scripts/setup/launch';
import { settingsSchema } from '../../src/agent/settings';
import { delay, within } from '../../src/time';
import { type Script, startModel, steps } from './model';
import { startSites } from './sites';

const CLOSE_MS = 2000;

export type App = Awaited<ReturnType<typeof startApp>>;
export type AppOptions = Partial<LaunchOptions>;

export interface RunOptions {
  task?: string;
  /** Merged into the settings first. */
  settings?: Record<string, unknown>;
  files?: { name: string; type?: string; base64: string }[];
}

/** Real Chromium with the built extension, local sites, and a scripted model. Only the model is not real. */
export async function startApp(options: AppOptions = {}) {
  const [sites, model, { browser, extensionId }] = await Promise.all([
    startSites(),
    startModel(),
    launchWithExtension({ dist: resolve('dist'), headless: true, offline: true, ...options }),
  ]);
  let controlPage = await openExtensionTab(browser, extensionId);
  const permanentPages = new Set(await browser.pages());

  /** Sends a control message, and returns the reply as it is. */
  const send = (message: object) => controlPage.evaluate((message) => chrome.runtime.sendMessage(message), message);

  /** Returns the reply's value, or throws its error. */
  async function control<Type extends ControlType>(type: Type, fields: object = {}): Promise<ControlValue<Type>> {
    const reply = await send({ type, ...fields });
    if (!reply.ok) throw new Error(reply.error);
    return reply.value;
  }

  const configure = (settings: Record<string, unknown>) => control('settings.update', { settings });

  /** Asks Chrome, and leaves no trace in the page. */
  async function tabIdOf(page: Page) {
    const session = await page.createCDPSession();
    const { targetInfo } = await session.send('Target.getTargetInfo');
    await session.detach();
    const targets = await controlPage.evaluate(() => chrome.debugger.getTargets());
    const tabId = targets.find(({ id }) => id === targetInfo.targetId)?.tabId;
    if (tabId === undefined) throw new Error(`No tab shows ${page.url()}`);
    return tabId;
  }

  /** Opens a URL, or serves and opens HTML, in a new tab. */
  async function open(urlOrHtml: string, { background = false } = {}) {
    const page = await browser.newPage({ background });
    await page.goto(/^[a-z-]+:\S+$/.test(urlOrHtml) ? urlOrHtml : sites.page(urlOrHtml));
    return page;
  }

  /** Starts a run and returns its id. */
  async function start(page: Page, script: Script, { task = 'Do the task.', settings, files }: RunOptions = {}) {
    if (settings) await configure(settings);
    model.script = script;
    return (await control('run.start', { task, tabId: await tabIdOf(page), files })).runId;
  }

  /** Waits until the run is no longer `running`: it has ended, paused, or waits for the user. */
  async function settled(runId: string): Promise<RunReport> {
    for (;;) {
      const report = await controlPage.evaluate(reportAtRest, runId);
      if (model.errors.length) throw model.errors.splice(0)[0];
      if (report.status !== 'running') return report;
    }
  }

  /** Runs to its end, or to its first question. `requests` are those that the model got meanwhile. */
  async function run(page: Page, script: Script, options?: RunOptions) {
    const before = model.requests.length;
    const report = await settled(await start(page, script, options));
    return { ...report, requests: model.requests.slice(before) };
  }

  /** The first request of a run on this page. */
  async function look(page: Page, options?: RunOptions) {
    return (await run(page, steps(), options)).requests[0];
  }

  const workerTarget = () =>
    browser.waitForTarget((target) => target.type() === 'service_worker' && target.url().includes(extensionId));

  /** As Chrome may at any time. */
  async function killWorker() {
    const worker = await (await workerTarget()).worker();
    // Puppeteer closes the worker and then detaches from it, by when it may be gone.
    await worker?.close().catch((error) => /No session with given id/.test(error.message) || Promise.reject(error));
  }

  /** As an update does: the worker and the extension's pages go, and the tabs stay. */
  async function reinstall() {
    const old = await workerTarget();
    await browser.installExtension(options.dist ?? resolve('dist'));
    await browser.waitForTarget((target) => target !== old && target.url() === old.url());
    controlPage = await openExtensionTab(browser, extensionId);
    permanentPages.add(controlPage);
  }

  /** Stops every run, closes every tab that a test opened, and puts the settings back. */
  async function reset() {
    await control('run.deleteAll');
    const opened = (await browser.pages()).filter((page) => !permanentPages.has(page));
    await Promise.all(opened.map(closeTab));
    await configure({ ...settingsSchema.parse({}), baseUrl: model.url, model: 'scripted', apiKey: 'test-key' });
    for (const list of [sites.hits, model.requests, model.extractions, model.errors]) list.length = 0;
  }

  async function close() {
    await browser.close();
    sites.close();
    model.close();
  }

  await configure({ baseUrl: model.url, model: 'scripted', apiKey: 'test-key' });
  const openPanel = (page: Page) => openSidePanel(browser, extensionId, page);
  return {
    browser,
    extensionId,
    get controlPage() {
      return controlPage;
    },
    sites,
    model,
    send,
    control,
    configure,
    tabIdOf,
    open,
    openPanel,
    start,
    settled,
    run,
    look,
    workerTarget,
    killWorker,
    reinstall,
    reset,
    close,
  };
}

/** Chrome forgets a request to close a tab if a navigation commits meanwhile. */
async function closeTab(page: Page) {
  for (let tries = 0; tries < 10 && !page.isClosed(); tries++)
    await within(
      CLOSE_MS,
      page.close().catch(() => delay(CLOSE_MS / 20)),
    );
}

/** Runs in the control page. It listens to the feed, since polling would wake a dead worker and load a busy one. */
async function reportAtRest(runId: string) {
  const feed = new BroadcastChannel('runs');
  const rests = new Promise((resolve) => {
    feed.onmessage = ({ data }) => data.summary?.runId === runId && data.summary.status !== 'running' && resolve(null);
  });
  try {
    let reply = await chrome.runtime.sendMessage({ type: 'run.get', runId });
    if (reply.value?.status === 'running') {
      await rests;
      reply = await chrome.runtime.sendMessage({ type: 'run.get', runId });
    }
    if (!reply.ok) throw new Error(reply.error);
    return reply.value;
  } finally {
    feed.close();
  }
}
