// Opens one row's own page, and reads its values.
import type { PagePattern, Values } from '../../page/collecting';
import { fail, failure, ok, type Result } from '../../result';
import { isAtPage, withoutFragment } from '../../url';
import type { ActionContext, Report } from '../action';
import { goToUrl } from '../go-to-url';
import { reload } from '../reload';
import { redacted } from './columns';
import { backOff, faultOf, lookUntil, pauseAtBlocker, RATE_LIMITED } from './obstacles';

const PATIENCE_MS = 2000;
/** A page that has only changed its route may still show the record before. */
const ROUTE_PATIENCE_MS = 800;

const WORDED_OTHERWISE = "its text is worded unlike the example's; give the whole sentence as the example";

export type Details = Values & { url: string };

function hasValues(details: Details | undefined): boolean {
  return details?.cells.some(Boolean) ?? false;
}

/** `opened`: the result of a load that has been made already. */
export async function visit(
  context: ActionContext,
  url: string,
  pattern: PagePattern,
  opened?: Result<Report>,
): Promise<Result<Details>> {
  const { browser, composer, files, signal } = context;
  const read = async (): Promise<Details | undefined> => {
    const values = await browser.lists.readFields(pattern, signal);
    return values.ok && values.value ? redacted(values.value, files.redact) : undefined;
  };
  const isRoute =
    !opened && withoutFragment(url) === withoutFragment(browser.currentTab().url) && url !== browser.currentTab().url;
  const before = isRoute ? String((await read())?.cells) : undefined;
  for (let retries = 0; ; retries++) {
    const since = Date.now();
    const acted =
      (retries === 0 && opened) ||
      (await composer.perform(retries > 0 && isRoute ? reload.call({}) : goToUrl.call({ url })));
    const fault = faultOf(acted);
    const isErrorPage = !acted.ok || acted.value.effects?.pageStatus !== undefined;
    const patienceOf = (now: Details | undefined): number =>
      fault ? 0 : hasValues(now) ? ROUTE_PATIENCE_MS : PATIENCE_MS;
    const details = isErrorPage
      ? undefined
      : await lookUntil(read, (now) => hasValues(now) && String(now?.cells) !== before, patienceOf, signal);
    const isFull = details?.cells.every(Boolean) ?? false;
    const throttled = !isFull && browser.throttledSince(since);
    if (throttled) {
      if (await backOff(context, throttled.retryAfter, retries)) continue;
      return fail(RATE_LIMITED);
    }
    if (!acted.ok) return acted;
    // A login page has a heading too, so what was found proves little on a page that the site has led to.
    const isElsewhere = !isAtPage(browser.currentTab().url, url);
    const filled = details?.cells.filter(Boolean).length ?? 0;
    if (!isFull || isElsewhere || filled === 1)
      await pauseAtBlocker(context, isFull ? undefined : acted, !isElsewhere && filled > 1);
    if (details && filled > 0 && (isFull || !fault || filled > 1)) return ok(details);
    return fault ? fail(fault) : failure('not_found', details ? WORDED_OTHERWISE : 'the page shows none of the values');
  }
}
