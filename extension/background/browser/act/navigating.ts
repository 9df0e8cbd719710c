import browser from 'webextension-polyfill';
import { truncate } from '../../../../src/text';
import type { RunTab } from '../run-tab';
import { type Action, Refusal } from './action';
import type { Outcome } from './outcome';
import { waitOut } from './settle';

const BLANK_MS = 3000;
const HISTORY_MS = 1500;

function admitAddress(action: Action, url: string): void {
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url)) {
    throw new Refusal(
      'invalid',
      `${JSON.stringify(truncate(url, 80))} is not a web address; give a full http or https URL`,
    );
  }
  action.admit(new URL(url).href);
}

async function load(tab: RunTab, url: string): Promise<void> {
  const { loads } = tab;
  const documents = loads.documents;
  await browser.tabs.update(tab.id, { url });
  // Chrome may report the start only after it has answered.
  if (loads.documents === documents && !loads.top) loads.begin(0, url, Date.now());
}

export async function navigate(outcome: Outcome, url: string): Promise<void> {
  const { tab, signal } = outcome.action;
  admitAddress(outcome.action, url);
  // The browser's own pages refuse the debugger, which must be there to stop a redirect to a blocked site.
  if (!tab.session.attached && !/^https?:/.test(tab.info.url)) {
    await load(tab, 'about:blank');
    await waitOut(tab, () => tab.loads.top !== undefined, BLANK_MS, signal);
    await tab.hold();
  }
  await load(tab, url);
  await outcome.settle('nothing');
  if (tab.loads.failure && !tab.news.prompt) {
    throw new Refusal(
      'load_failed',
      `${truncate(url, 150)} did not load (${tab.loads.failure}); check the address, or try another`,
    );
  }
}

export async function openTab(outcome: Outcome, url: string): Promise<void> {
  const { deps, signal } = outcome.action;
  admitAddress(outcome.action, url);
  await deps.tabs.openBlank();
  await outcome.follow();
  const { tab } = outcome.action;
  // The empty page's own load must not be taken for the one that follows.
  if ((await browser.tabs.get(tab.id)).status !== 'complete') {
    await waitOut(tab, () => tab.loads.documents === 0 || tab.loads.top !== undefined, BLANK_MS, signal);
  }
  await navigate(outcome, url);
}

export async function goBack(outcome: Outcome): Promise<void> {
  const { action } = outcome;
  const { tab, signal } = action;
  const nowhere = new Refusal('not_found', 'There is no earlier page in this tab');
  const [url, documents] = [tab.info.url, tab.loads.documents];
  const watching = await action.tryCall(action.top, 'watch', [false]);
  if (watching.ok) action.watch(action.top);
  // `tabs.goBack` skips every page that was left without a click.
  const history = await tab.session.trySend('Page.getNavigationHistory');
  const earlier = history?.entries[history.currentIndex - 1];
  if (history && (!earlier || earlier.url === 'about:blank')) throw nowhere;
  action.admit(earlier?.url);
  if (earlier) await action.unlessBlocked(tab.session.trySend('Page.navigateToHistoryEntry', { entryId: earlier.id }));
  else if (watching.ok) await action.tryCall(action.top, 'goBack', []);
  else await browser.tabs.goBack(tab.id).catch(() => Promise.reject(nowhere));
  await waitOut(
    tab,
    () => tab.info.url === url && tab.loads.documents === documents && !tab.loads.top,
    HISTORY_MS,
    signal,
  );
  await outcome.settle('nothing');
}

function ownTab({ deps }: Action, tabId: number): RunTab {
  const tab = deps.tabs.get(tabId);
  if (tab) return tab;
  throw new Refusal(
    'not_found',
    `There is no tab ${tabId}; the tabs are ${deps.tabs
      .all()
      .map(({ id }) => id)
      .join(', ')}`,
  );
}

export async function switchTab(outcome: Outcome, tabId: number): Promise<void> {
  const { deps } = outcome.action;
  const tab = ownTab(outcome.action, tabId);
  if ((await browser.tabs.get(tabId)).discarded) await load(tab, tab.info.url);
  await deps.tabs.switchTo(tab);
  Object.assign(outcome.facts, { openedTab: undefined, remark: `now in tab ${tabId}` });
  await outcome.settle('nothing');
}

export async function closeTab(outcome: Outcome, tabId: number): Promise<void> {
  const { deps, signal } = outcome.action;
  const tab = ownTab(outcome.action, tabId);
  if (deps.tabs.all().length === 1) throw new Refusal('invalid', 'That is the only tab of this run, so it stays open');
  await tab.hold();
  // This answers only once a page that asks before it is left has had its answer.
  void browser.tabs.remove(tabId).catch(() => {});
  await waitOut(tab, () => true, BLANK_MS, signal);
  if (tab.dialog) await deps.tabs.switchTo(tab);
  Object.assign(outcome.facts, {
    changed: tab.closed,
    openedTab: undefined,
    remark: tab.closed ? `closed tab ${tabId}` : undefined,
  });
  await outcome.follow();
}

export async function answerDialog(outcome: Outcome, accept: boolean, text: string | undefined): Promise<void> {
  const { action } = outcome;
  const { tab, signal } = action;
  const { dialog } = tab;
  if (!dialog) throw new Refusal('not_found', 'No dialog is open');
  const [url, documents] = [tab.info.url, tab.loads.documents];
  tab.dialog = undefined;
  await tab.session.trySend('Page.handleJavaScriptDialog', { accept, promptText: text ?? dialog.defaultText });
  action.watched = tab.watchedBehindDialog.splice(0);
  if (action.watched.length === 0 && (await action.tryCall(action.top, 'watch', [false])).ok) action.watch(action.top);
  if (dialog.kind === 'beforeunload' && !accept) tab.loads.idle();
  else if (dialog.kind === 'beforeunload') {
    await waitOut(
      tab,
      () => tab.info.url === url && tab.loads.documents === documents && !tab.loads.top,
      HISTORY_MS,
      signal,
    );
  }
  outcome.facts.remark = `${accept ? 'accepted' : 'dismissed'} the dialog`;
  await outcome.settle('nothing');
}
