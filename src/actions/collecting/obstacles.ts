// What may stand in a collector's way: a rate limit, a login wall, an error page, a page that is slow to draw.
import { notice } from '../../notice';
import { isFailure } from '../../page/effects';
import type { Failure, Result } from '../../result';
import { delay } from '../../time';
import type { ActionContext, Report } from '../action';

const MOST_RETRIES = 5;
const LONGEST_WAIT_SECONDS = 120;
const POLL_MS = 100;

export const RATE_LIMITED: Failure = {
  code: 'unavailable',
  message: 'the site keeps answering 429, Too Many Requests',
};

/** `Retry-After` is seconds or a date. Without it, the wait doubles. Undefined if waiting is of no use. */
export function secondsToWait(retryAfter: string | undefined, retries: number, now: number): number | undefined {
  const asked = /^\s*\d+\s*$/.test(retryAfter ?? '') ? Number(retryAfter) : (Date.parse(retryAfter ?? '') - now) / 1000;
  const seconds = Number.isNaN(asked) ? 2 ** (retries + 1) : Math.max(Math.ceil(asked), retries);
  return retries < MOST_RETRIES && seconds <= LONGEST_WAIT_SECONDS ? seconds : undefined;
}

/** Waits as the site asks, and says whether to try again. */
export async function backOff(
  { composer, signal }: ActionContext,
  retryAfter: string | undefined,
  retries: number,
): Promise<boolean> {
  const seconds = secondsToWait(retryAfter, retries, Date.now());
  if (seconds === undefined) return false;
  composer.showProgress(notice('collect_progress_waiting', { seconds }));
  await delay(seconds * 1000, signal);
  return true;
}

/** Looks until `isFinal`, or for as long as `patienceMs` gives for the latest look. */
export async function lookUntil<Value>(
  look: () => Promise<Value>,
  isFinal: (value: Value) => boolean,
  patienceMs: (value: Value) => number,
  signal: AbortSignal,
): Promise<Value> {
  for (const start = Date.now(); ; await delay(POLL_MS, signal)) {
    const value = await look();
    if (isFinal(value) || Date.now() - start >= patienceMs(value)) return value;
  }
}

/** Pauses at a login or a CAPTCHA. With the content on screen (`isShown`), such a form counts only if it is modal. */
export async function pauseAtBlocker(
  { browser, composer, signal }: ActionContext,
  acted: Result<Report> | undefined,
  isShown: boolean,
): Promise<void> {
  const { pageStatus, requests = [] } = (acted?.ok && acted.value.effects) || {};
  const { map } = await browser.observe(signal);
  const isModal = map?.lines.some((line) => line.kind === 'note' && line.behindModal);
  if (map?.blocker && (!isShown || isModal)) composer.pause(notice(`collect_paused_${map.blocker}`));
  if (pageStatus === 401 || requests.some(({ status }) => status === 401))
    composer.pause(notice('collect_paused_login'));
}

/** What went wrong in an action that should have brought content. */
export function faultOf(acted: Result<Report>): Failure | undefined {
  if (!acted.ok) return acted.error;
  const { pageStatus, loadError, requests = [], dialog, openedTab, stillLoading } = acted.value.effects ?? {};
  const failed = requests.find(isFailure);
  if (pageStatus || loadError) return { code: 'load_failed', message: `the page answered ${pageStatus ?? loadError}` };
  if (dialog && dialog.kind !== 'alert') return { code: 'dialog_open', message: `a ${dialog.kind} dialog opened` };
  if (openedTab) return { code: 'page_changed', message: 'another tab opened' };
  if (failed)
    return { code: 'load_failed', message: `a request of the page answered ${failed.status ?? failed.error}` };
  return stillLoading ? { code: 'timeout', message: 'the page did not finish loading' } : undefined;
}
