import type { Page } from 'puppeteer';
import { perform } from '../../controls/set-up';
import { scriptOf } from '../../solver';
import type { Facts } from '../app';
import type { Routine, Values } from './routine';
import { actionsOf, attend, endingOf, quiet, type Stage } from './stage';
import type { Ending } from './verdict';

export interface Done {
  ending: Ending;
  actions: string[];
  /** Absent if the task was shown. */
  runId?: string;
}

/** Does the task without a routine, by its solver or with mouse and keyboard. */
export async function doOnce(
  routine: Routine,
  values: Values,
  before: Facts,
  page: Page,
  { browser }: Stage,
): Promise<Done> {
  if ('solver' in routine) {
    const runId = await browser.start(page, scriptOf(routine.solver), { task: routine.task(values) });
    const report = await attend(browser, runId);
    return { runId, ending: endingOf(report), actions: actionsOf(report) };
  }
  const steps = routine.shown(values, before);
  for (const step of steps) {
    await (step.kind === 'type' ? page.keyboard.type(step.text) : perform(page, step));
    await quiet(page);
  }
  // A person reads the page that they end on, and knows a refusal when they see one.
  // biome-ignore lint/performance/useDomNodeTextContent: hidden text and scripts must not count.
  const said = await page.evaluate(() => document.body.innerText);
  const isDone = !routine.refusal?.(values, before);
  return { ending: { isDone, said, outputs: {} }, actions: steps.map((step) => JSON.stringify(step)) };
}
