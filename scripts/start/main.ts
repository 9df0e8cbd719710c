import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'puppeteer';
import { messageOf } from '../../src/result';
import { ACCOUNT } from '../practice-site/catalog';
import { addExampleRoutine, EXAMPLE_NAME } from '../practice-site/example-routine';
import { PRACTICE_PORT, startPracticeSite } from '../practice-site/server';
import { buildExtension } from '../setup/build';
import { cachePath } from '../setup/cache';
import { isAtLeast, OPENS_PANEL_FROM } from '../setup/chrome-version';
import { type Control, controlFrom, tabIdOf } from '../setup/control';
import { findBrowser } from '../setup/find-browser';
import { launchWithExtension, openExtensionTab, openSidePanel } from '../setup/launch';
import { block, harmless } from '../setup/terminal';
import { chooseModel, connect } from './choose-model';
import { beforeExit, exit, exitOnSignals } from './cleanup';
import { loadEnvFile } from './environment';
import { followRun } from './follow-run';
import { EXIT, HELP, type Options, parseOptions, SAMPLE_TASK } from './options';

const SUGGESTIONS = [
  SAMPLE_TASK,
  `Sign in as ${ACCOUNT.username} with the password ${ACCOUNT.password}, and add up my delivered orders.`,
  'Ask the shop when order 1047 ships. My name is Demo, and my address is demo@example.com.',
];

async function main(options: Options): Promise<number> {
  const dist = await builtExtension(options.extension);
  // Fail for want of a browser before a model is downloaded.
  await findBrowser();
  const connection = await chooseModel(options);
  const site = await startPracticeSite(PRACTICE_PORT);
  beforeExit(site.close);

  const { task, headless } = options;
  const profileDir = options.profile ?? (task ? undefined : cachePath('profile'));
  const { browser, extensionId } = await launchWithExtension({
    dist,
    headless,
    profileDir,
    callerHandlesSignals: true,
  });
  beforeExit(() => browser.close());
  const browserClosed = new Promise<number>((resolve) => browser.once('disconnected', () => resolve(EXIT.success)));
  if (task) browserClosed.then(() => exit(EXIT.taskFailed, 'The browser was closed before the task ended.'));

  const page = (await browser.pages())[0] ?? (await browser.newPage());
  const extensionTab = await openExtensionTab(browser, extensionId);
  const control = controlFrom(extensionTab);
  if (connection) await connect(control, connection);
  if (options.prompt) await control('settings.update', { settings: { promptProfile: options.prompt } });
  if (!task) await addExampleRoutine(control, site.url);
  await visit(page, options.url ?? site.url);
  if (!headless) {
    if (isAtLeast(OPENS_PANEL_FROM, await browser.version())) await openSidePanel(browser, extensionId, page);
    else console.error('To open the side panel, click Tabhand under the Extensions button in the toolbar.');
  }

  if (task) {
    await borrowSettings(control, options.settings);
    console.log(block('Task:', task));
    const { runId } = await control('run.start', { task, tabId: await tabIdOf(page, extensionTab) });
    beforeExit(() => control('run.stop', { runId }));
    return followRun(control, runId, !headless);
  }
  await extensionTab.close();
  console.log(
    block(`The practice site is at ${site.url}. Some tasks to try in the side panel:`, SUGGESTIONS.join('\n')),
  );
  console.log(`To see it work without a model, open Routines in the panel and run "${EXAMPLE_NAME}".`);
  console.log('Close the browser or press Ctrl+C to end.');
  return browserClosed;
}

async function builtExtension(given?: string): Promise<string> {
  if (!given) {
    console.error('Building the extension…');
    return buildExtension();
  }
  if (!existsSync(join(given, 'manifest.json')))
    throw new Error(`${given} holds no manifest.json. Name a built extension.`);
  return given;
}

async function visit(page: Page, url: string): Promise<void> {
  await page.goto(url, { waitUntil: 'domcontentloaded', timeout: 90_000 }).catch((error: Error) => {
    throw new Error(`${url} could not be opened (${error.message}). Check the address and the connection.`);
  });
}

/** Puts the old values back at the end, so that `--approvals never` does not stay in a profile that is kept. */
async function borrowSettings(control: Control, settings: Options['settings']): Promise<void> {
  const { approvals, maxSteps } = await control('settings.get', {});
  beforeExit(() => control('settings.update', { settings: { approvals, maxSteps } }));
  await control('settings.update', { settings });
}

exitOnSignals();
try {
  loadEnvFile();
  const options = parseOptions(process.argv.slice(2), process.env, process.platform);
  if (options.help) console.log(HELP);
  await exit(options.help ? EXIT.success : await main(options));
} catch (error) {
  await exit(EXIT.cannotStart, harmless(messageOf(error)));
}
