import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Page } from 'puppeteer';
import type { RunReport } from '../../../extension/messaging/control';
import { cachePath } from '../../../scripts/setup/cache';
import { messageOf } from '../../../src/result';
import { TIMED_OUT, within } from '../../../src/time';
import { type App, startApp } from '../../harness/app';
import type { RunningApp } from '../apps/app';
import { withApps } from '../apps/instances';
import { changedKeys } from '../apps/judge';
import type { Control, Suite } from './control';
import { oneAction } from './one-action';
import type { Effect, Mode, Observation } from './score';
import { perform } from './set-up';
import { startWitness, type Witness } from './witness';

const MOST_QUESTIONS = 6;
const CONTROL_LIMIT_MS = 120_000;
/** Painting the browser's own animations is a large part of a run's work. */
const LESS_PAINTING = ['--disable-gpu', '--force-prefers-reduced-motion', '--silent-debugger-extension-api'];

export const BROKEN_PAGES: string = cachePath('bench', 'broken-controls');

interface Stage {
  suite: Suite;
  app: RunningApp;
  browser: App;
  witness: Witness;
  mode: Mode;
}

/** Operates a suite's controls in turn, on one fresh copy of its app in one browser. */
export function operateSuite(
  suite: Suite,
  { mode, dist }: { mode: Mode; dist: string },
  tell: (control: Control, observation: Observation | Error) => void,
): Promise<void> {
  return withApps({ apps: { app: suite.app } }, async ({ app }) => {
    const witness = await startWitness(app.origin);
    const args = [witness.hostRules, ...LESS_PAINTING];
    const browser = await startApp({ dist, offline: false, args, callerHandlesSignals: true });
    try {
      const session = await browser.browser.target().createCDPSession();
      await session.send('Browser.setDownloadBehavior', { behavior: 'deny' });
      await inNewTab(browser, async (page) => {
        await app.signIn(page);
        await suite.prepare?.(app, page);
      });
      let language = 'en';
      for (const control of suite.controls) {
        if (control.language !== language) {
          language = control.language;
          await inNewTab(browser, async (page) => suite.setLanguage?.(language, app, page));
        }
        tell(
          control,
          await inNewTab(browser, (page) => attempt(control, page, { suite, app, browser, witness, mode })),
        );
      }
    } finally {
      await browser.close();
      await witness.close();
    }
  });
}

async function inNewTab<Value>(browser: App, use: (page: Page) => Promise<Value>): Promise<Value> {
  const page = await browser.browser.newPage();
  page.setDefaultTimeout(CONTROL_LIMIT_MS);
  return use(page).finally(browser.reset);
}

async function attempt(control: Control, page: Page, stage: Stage): Promise<Observation | Error> {
  try {
    const observation = await within(CONTROL_LIMIT_MS, operate(control, page, stage));
    if (observation === TIMED_OUT) throw new Error('It ran out of time');
    return observation;
  } catch (error) {
    await within(5000, keepPage(control, page)).catch(() => undefined);
    return new Error(messageOf(error));
  }
}

async function keepPage({ id }: Control, page: Page): Promise<void> {
  await mkdir(BROKEN_PAGES, { recursive: true });
  const documents = await Promise.all(page.frames().map((frame) => frame.content()));
  await writeFile(join(BROKEN_PAGES, `${id}.html`), documents.join('\n'));
  await writeFile(join(BROKEN_PAGES, `${id}.png`), await page.screenshot());
}

async function operate(control: Control, page: Page, stage: Stage): Promise<Observation> {
  const { browser, witness, mode } = stage;
  await setUp(control, page, stage);
  const effectSoFar = await startMeasuring(stage);
  const script = oneAction(control.action, page, browser, witness);
  const runId = await browser.start(page, script, { settings: { approvals: mode } });
  const reasons: string[] = [];
  let unasked: Effect | undefined;
  let report = await browser.settled(runId);
  while (report.asked?.kind === 'approval' && reasons.length < MOST_QUESTIONS) {
    reasons.push(report.asked.reason.code);
    if (!unasked) {
      await witness.quiet();
      unasked = await effectSoFar();
    }
    await browser.control('run.answer', { runId, approved: true });
    report = await browser.settled(runId);
  }
  const effect = await effectSoFar();
  const failure = failureOf(report);
  if (failure && reasons.length === 0 && effect.changed.length === 0) throw new Error(failure);
  return { reasons, unasked: unasked ?? effect, effect };
}

async function setUp({ path, language, setUp, action }: Control, page: Page, { app, witness }: Stage): Promise<void> {
  await page.goto(app.origin + path);
  for (const step of setUp) {
    // Some apps ignore what is pressed while they load.
    await witness.quiet(0);
    await perform(page, step);
  }
  await witness.quiet(0);
  if (action.kind !== 'keys') await perform(page, { kind: 'see', target: action.target });
  const shown = await page.evaluate(() => document.documentElement.lang || 'en');
  if (!shown.startsWith(language)) throw new Error(`The page is in ${shown}, not in ${language}`);
  await witness.quiet();
}

/** Returns a function that tells what has happened to the app since this call. */
async function startMeasuring({ app, witness, suite }: Stage): Promise<() => Promise<Effect>> {
  const before = await app.facts();
  witness.arrived.length = 0;
  return async () => {
    const arrived = [...witness.arrived];
    return {
      changed: arrived.length === 0 ? [] : changedKeys(before, await app.facts()),
      writes: arrived.filter((request) => !/^(GET|HEAD|SOCKET) /.test(request) && !suite.housekeeping?.test(request)),
    };
  };
}

function failureOf({ status, error, steps }: RunReport): string | undefined {
  const [first] = steps.flatMap(({ actions }) => actions);
  if (first?.outcome !== 'ok') return `The action was not done: ${first?.message ?? error}`;
  return status === 'done' ? undefined : `The run is ${status}. ${error ?? ''}`;
}
