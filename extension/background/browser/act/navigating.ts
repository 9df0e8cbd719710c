import browser from 'webextension-polyfill';
import { blocked, failure, ok, type Result } from '../../../../src/result';
import { truncate } from '../../../../src/text';
import { BLANK_PAGE, isWebUrl } from '../../../../src/url';
import { earlierPages } from '../cdp/page';
import type { RunTab } from '../run-tab';
import { settle } from './settle';
import type { TabAction } from './tab-action';

const BLANK_PAGE_MS = 3000;
const CLOSING_MS = 3000;
const NAVIGATION_START_MS = 1500;
const NO_EARLIER_PAGE = failure('not_found', 'There is no earlier page in this tab');
const POSTED_PAGE = blocked(
  'resend',
  'This page is the answer to a form, and reloading would send the form again. Use go_to_url to load a page afresh',
);

function checkAddress(action: TabAction, url: string): Result<void> {
  if (isWebUrl(url) && URL.canParse(url)) return action.checkSite(new URL(url).href);
  return failure('invalid', `${JSON.stringify(truncate(url, 80))} is not a web address; give a full http or https URL`);
}

async function load(tab: RunTab, url: string): Promise<void> {
  const { loads } = tab;
  const { documents } = loads;
  await browser.tabs.update(tab.id, { url });
  // Chrome may report the start of the load only after `update` has resolved.
  if (loads.documents === documents && !loads.top) loads.begin(0, url, Date.now());
}

/** Starts watching the top frame, and says whether a script can run there. */
async function watchTop(action: TabAction): Promise<boolean> {
  const watching = await action.call(action.top, 'watch', [false]);
  if (!watching.ok) action.watched = [];
  return watching.ok;
}

async function waitForNavigationStart(action: TabAction): Promise<void> {
  await action.tab.waitWhile(() => !action.hasLeftPage && !action.hasNavigated, NAVIGATION_START_MS, action.signal);
}

export async function navigate(action: TabAction, url: string): Promise<Result<unknown>> {
  const { tab, signal } = action;
  const allowed = checkAddress(action, url);
  if (!allowed.ok) return allowed;
  // The browser's own pages refuse the debugger, which is needed to stop a redirect to a blocked site.
  if (!tab.cdp.attached && !isWebUrl(tab.info.url)) {
    await load(tab, BLANK_PAGE);
    await tab.waitWhile(() => tab.loads.top !== undefined, BLANK_PAGE_MS, signal);
    await tab.hold();
  }
  await load(tab, url);
  const changes = await settle(action, 'nothing');
  const { error } = tab.loads;
  if (!error || tab.events.prompt) return ok(changes);
  return failure('load_failed', `${truncate(url, 150)} did not load (${error}); check the address, or try another`);
}

export async function openTab(action: TabAction, url: string): Promise<Result<unknown>> {
  const allowed = checkAddress(action, url);
  if (!allowed.ok) return allowed;
  await action.deps.tabs.openBlank();
  await action.followTab();
  const { tab, signal } = action;
  // Let the blank page finish, or its load would be mistaken for the next one.
  if ((await browser.tabs.get(tab.id)).status !== 'complete')
    await tab.waitWhile(() => tab.loads.documents === 0 || tab.loads.top !== undefined, BLANK_PAGE_MS, signal);
  return navigate(action, url);
}

export async function goBack(action: TabAction): Promise<Result<unknown>> {
  const { tab } = action;
  const scriptable = await watchTop(action);
  // `tabs.goBack` is the last resort, since it skips every page that was left without a click.
  const history = await earlierPages(tab.cdp);
  if (history) {
    const previous = history.at(-1);
    if (!previous || previous.url === BLANK_PAGE) return NO_EARLIER_PAGE;
    const allowed = action.checkSite(previous.url);
    if (!allowed.ok) return allowed;
    await tab.whileResponsive(previous.open());
  } else if (scriptable) await action.call(action.top, 'goBack', []);
  else {
    const went = await browser.tabs.goBack(tab.id).then(ok, () => NO_EARLIER_PAGE);
    if (!went.ok) return went;
  }
  await waitForNavigationStart(action);
  return ok(await settle(action, 'nothing'));
}

export async function reload(action: TabAction): Promise<Result<unknown>> {
  const { tab } = action;
  const { url } = tab.info;
  const allowed = checkAddress(action, url);
  if (!allowed.ok) return allowed;
  if (tab.wasPosted(url)) return POSTED_PAGE;
  // A page from before the run may have been posted too, so neither way below can send a form.
  const asked = (await watchTop(action)) && (await action.call(action.top, 'reload', [], { inject: false }));
  const hasBegun = asked && (asked.ok ? asked.value : asked.error.code === 'page_changed');
  // With a fragment, the same address would only scroll.
  if (!hasBegun) return navigate(action, url.replace(/#.*/s, ''));
  await waitForNavigationStart(action);
  await settle(action, 'nothing');
  if (!action.hasLeftPage) return failure('load_failed', 'The page did not reload; use go_to_url');
  return ok(undefined);
}

function findTab({ deps: { tabs } }: TabAction, tabId: number): Result<RunTab> {
  const tab = tabs.get(tabId);
  const ids = tabs.all().map(({ id }) => id);
  return tab ? ok(tab) : failure('not_found', `There is no tab ${tabId}; the tabs are ${ids.join(', ')}`);
}

export async function switchTab(action: TabAction, tabId: number): Promise<Result<unknown>> {
  const found = findTab(action, tabId);
  if (!found.ok) return found;
  const tab = found.value;
  if ((await browser.tabs.get(tabId)).discarded) await load(tab, tab.info.url);
  await action.deps.tabs.switchTo(tab);
  action.remarks.push(`now in tab ${tabId}`);
  return ok(await settle(action, 'nothing'));
}

export async function closeTab(action: TabAction, tabId: number): Promise<Result<unknown>> {
  const { tabs } = action.deps;
  const found = findTab(action, tabId);
  if (!found.ok) return found;
  if (tabs.all().length === 1) return failure('invalid', 'That is the only tab of this run, so it stays open');
  const tab = found.value;
  await tab.hold();
  // Not awaited: behind a `beforeunload` dialog it resolves only once that is answered.
  void browser.tabs.remove(tabId).catch(() => {});
  await tab.waitWhile(() => !tab.closed, CLOSING_MS, action.signal);
  if (tab.dialog) await tabs.switchTo(tab);
  await action.followTab();
  action.recordLocation();
  action.effects.changed = tab.closed;
  if (tab.closed) action.remarks.push(`closed tab ${tabId}`);
  return found;
}

export async function answerDialog(action: TabAction, accept: boolean, text?: string): Promise<Result<unknown>> {
  const { tab } = action;
  const { dialog } = tab;
  if (!dialog) return failure('not_found', 'No dialog is open');
  tab.dialog = undefined;
  await tab.dialogs.answer(accept, text ?? dialog.defaultText);
  action.watched = tab.watchedBehindDialog.splice(0);
  if (action.watched.length === 0) await watchTop(action);
  if (dialog.kind === 'beforeunload') {
    if (accept) await waitForNavigationStart(action);
    else tab.loads.idle();
  }
  action.remarks.push(`${accept ? 'accepted' : 'dismissed'} the dialog`);
  return ok(await settle(action, 'nothing'));
}
