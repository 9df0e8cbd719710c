import puppeteer, { type Browser, type Page } from 'puppeteer';
import { checkChromeVersion } from './chrome-version';
import { findBrowser } from './find-browser';
import { isRoot } from './programs';

export interface LaunchOptions {
  /** The folder of the built extension. */
  dist: string;
  headless: boolean;
  /** Without one, the profile is temporary. */
  profileDir?: string;
  args?: string[];
  /** Sends every `*.test` host to this machine, and lets no name but `localhost` and those below it resolve. */
  offline?: boolean;
  /** The caller closes the browser on Ctrl+C and similar signals, so puppeteer must not kill it first. */
  callerHandlesSignals?: boolean;
}

export interface LaunchedBrowser {
  browser: Browser;
  extensionId: string;
}

const OFFLINE_HOSTS =
  'MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE *.localhost, EXCLUDE 127.0.0.1';
const PATIENCE_MS = 90_000;

/** Puppeteer turns throttling off by default, which would hide what users see in background tabs. */
const THROTTLING_OFF = [
  '--disable-background-timer-throttling',
  '--disable-backgrounding-occluded-windows',
  '--disable-renderer-backgrounding',
];

export function browserArguments({ offline, args = [] }: Pick<LaunchOptions, 'offline' | 'args'>): string[] {
  return [
    '--window-size=1280,900',
    // Headless, the screen is otherwise 800×600, for which some sites show their phone layout.
    '--screen-info={1280x900}',
    '--disable-component-update',
    ...(isRoot() ? ['--no-sandbox'] : []),
    ...(offline ? [`--host-resolver-rules=${OFFLINE_HOSTS}`] : []),
    ...args,
  ];
}

/** Resolves once the extension is installed and its worker has started. */
export async function launchWithExtension(options: LaunchOptions): Promise<LaunchedBrowser> {
  const browser = await puppeteer.launch({
    executablePath: await findBrowser(),
    headless: options.headless,
    userDataDir: options.profileDir,
    pipe: true,
    enableExtensions: true,
    defaultViewport: null,
    timeout: PATIENCE_MS,
    ...(options.callerHandlesSignals && { handleSIGINT: false, handleSIGTERM: false, handleSIGHUP: false }),
    ignoreDefaultArgs: THROTTLING_OFF,
    args: browserArguments(options),
  });
  try {
    checkChromeVersion(await browser.version());
    const extensionId = await browser.installExtension(options.dist);
    await browser.waitForTarget((target) => target.type() === 'service_worker' && target.url().includes(extensionId), {
      timeout: PATIENCE_MS,
    });
    return { browser, extensionId };
  } catch (error) {
    await browser.close();
    throw error;
  }
}

/** Opens the real side panel beside `page`, as a click on the toolbar icon does. It must not be open already. */
export async function openSidePanel(browser: Browser, extensionId: string, page: Page): Promise<Page> {
  const extension = (await browser.extensions()).get(extensionId);
  if (!extension) throw new Error(`The extension ${extensionId} is not installed.`);
  await toolbarIconReady(browser, extensionId);
  const known = new Set(browser.targets());
  await page.triggerExtensionAction(extension);
  const panel = await browser.waitForTarget(
    (target) => !known.has(target) && target.url().startsWith(`chrome-extension://${extensionId}/extension/sidepanel/`),
    { timeout: PATIENCE_MS },
  );
  return panel.asPage();
}

/** Opens a tab with the extension's origin and APIs but none of its code, from which to send control messages. */
export async function openExtensionTab(browser: Browser, extensionId: string): Promise<Page> {
  const tab = await browser.newPage({ background: true });
  await tab.goto(`chrome-extension://${extensionId}/manifest.json`, { timeout: PATIENCE_MS });
  return tab;
}

/** The icon does nothing until the worker's script has run. Asking from a tab leaves the worker unattached. */
async function toolbarIconReady(browser: Browser, extensionId: string): Promise<void> {
  const tab = await openExtensionTab(browser, extensionId);
  await tab.waitForFunction('chrome.sidePanel.getPanelBehavior().then((it) => it.openPanelOnActionClick)', {
    polling: 50,
    timeout: PATIENCE_MS,
  });
  await tab.close();
}
