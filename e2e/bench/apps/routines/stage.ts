import type { Page } from 'puppeteer';
import type { RunReport } from '../../../../extension/messaging/control';
import type { ActionView } from '../../../../src/run/view';
import { TIMED_OUT, within } from '../../../../src/time';
import type { App as Browser } from '../../../harness/app';
import type { RunningApp } from '../app';
import { withApps } from '../instances';
import type { Language, Routine, Suite } from './routine';
import type { Ending } from './verdict';

const RUN_LIMIT_MS = 170_000;
const QUIET = { idleTime: 250, timeout: 10_000 };

/** A prepared app, and a browser that is signed in to it. */
export interface Stage {
  app: RunningApp;
  browser: Browser;
  /** Closes the earlier tabs, and opens the routine's start page in its language. */
  open(routine: Routine): Promise<Page>;
}

export function withStage<Value>(
  suite: Suite,
  browser: Browser,
  use: (stage: Stage) => Promise<Value>,
): Promise<Value> {
  return withApps({ apps: { app: suite.app } }, async ({ app }) => {
    await suite.prepare?.(app);
    // An earlier copy had the same host, and its cookies would choose the language.
    await browser.browser.deleteCookie(...(await browser.browser.cookies()));
    await app.signIn(await browser.browser.newPage());
    let current: Language = 'en';
    async function open({ start, language }: Routine): Promise<Page> {
      await browser.reset();
      const page = await browser.browser.newPage();
      if (language !== current) await suite.setLanguage(language, app, page);
      current = language;
      await page.goto(app.origin + start);
      await quiet(page);
      const shown = await page.evaluate(() => document.documentElement.lang || 'en');
      if (!shown.startsWith(language)) throw new Error(`The page is in ${shown}, not in ${language}`);
      return page;
    }
    return use({ app, browser, open }).finally(browser.reset);
  });
}

/** Some apps ignore what is pressed while they load. */
export async function quiet(page: Page): Promise<void> {
  await page.waitForNetworkIdle(QUIET).catch(() => undefined);
}

/** Gives every approval, and no other help. */
export async function attend(browser: Browser, runId: string): Promise<RunReport> {
  for (;;) {
    const report = await within(RUN_LIMIT_MS, browser.settled(runId));
    if (report === TIMED_OUT) {
      await browser.control('run.stop', { runId });
      return { ...(await browser.settled(runId)), error: 'The benchmark stopped it, as it ran out of time.' };
    }
    if (report.asked?.kind !== 'approval') return report;
    await browser.control('run.answer', { runId, approved: true });
  }
}

export function endingOf(report: RunReport): Ending {
  return {
    isDone: report.status === 'done' && report.result?.success !== false,
    said: [report.result?.text, report.error, report.question].filter(Boolean).join('\n'),
    outputs: report.outputs ?? {},
  };
}

export function describeAction({ name, params, target, outcome, message }: ActionView): string {
  return [name, JSON.stringify(params), target && `on "${target.name}"`, `→ ${outcome}:`, message]
    .filter(Boolean)
    .join(' ');
}

export function actionsOf({ steps }: RunReport): string[] {
  return steps.flatMap(({ actions }) => actions.map(describeAction));
}
