import browser, { type Tabs } from 'webextension-polyfill';
import { within } from '../../../src/time';
import { listen } from './listen';
import type { RunTab } from './run-tab';

export type Commit = chrome.webNavigation.WebNavigationTransitionCallbackDetails;

const LOAD_START_MS = 5000;
const USER_TRANSITIONS = new Set(['typed', 'auto_bookmark', 'generated', 'keyword', 'keyword_generated']);

/** Whether the user gave the address, by typing it or with a bookmark. */
export function isFromAddressBar({ transitionType, transitionQualifiers }: Commit): boolean {
  return (
    transitionQualifiers.includes('from_address_bar') ||
    (USER_TRANSITIONS.has(transitionType) && !transitionQualifiers.includes('client_redirect'))
  );
}

export function updateInfo({ info }: RunTab, known: Tabs.Tab): void {
  info.url = known.url || known.pendingUrl || info.url;
  info.title = known.title ?? '';
}

/** Keeps each tab's address and loading state up to date until the signal aborts. */
export function followLoads(
  tabOf: (tabId: number) => RunTab | undefined,
  onNewDocument: (tab: RunTab, commit: Commit) => void,
  signal: AbortSignal,
): void {
  const navigation = chrome.webNavigation;
  const inTab =
    <Details extends { tabId: number; documentLifecycle?: string }>(handle: (tab: RunTab, details: Details) => void) =>
    (details: Details): void => {
      const tab = tabOf(details.tabId);
      if (!tab || details.documentLifecycle === 'prerender') return;
      handle(tab, details);
      tab.wake();
    };
  listen(browser.tabs.onUpdated, signal, (tabId, { status }, known) =>
    inTab((tab) => {
      updateInfo(tab, known);
      if (status === 'complete') tab.loads.idle();
    })({ tabId }),
  );
  listen(
    navigation.onBeforeNavigate,
    signal,
    inTab((tab, { frameId, url }) => tab.loads.begin(frameId, url, Date.now())),
  );
  listen(
    navigation.onDOMContentLoaded,
    signal,
    inTab((tab, { frameId }) => tab.loads.parse(frameId, Date.now())),
  );
  listen(
    navigation.onCompleted,
    signal,
    inTab((tab, { frameId }) => tab.loads.complete(frameId)),
  );
  listen(
    navigation.onErrorOccurred,
    signal,
    inTab((tab, { frameId, url, error }) => tab.loads.fail(frameId, url, error)),
  );
  listen(
    navigation.onCommitted,
    signal,
    inTab((tab, details) => {
      const frameId = details.frameType === 'outermost_frame' ? 0 : details.frameId;
      tab.loads.commit(frameId, details.url, Date.now());
      if (frameId !== 0) return;
      tab.info.url = details.url;
      tab.requests.reset();
      tab.requestLog.noteNewDocument();
      onNewDocument(tab, details);
    }),
  );
}

/**
 * Resolves when a new tab starts to load. Under a debugger that pauses new tabs, the opener waits inside `window.open`
 * until then, and for ever if the tab is closed first.
 */
export async function whenLoadStarts(tabId: number): Promise<void> {
  const listening = new AbortController();
  const started = new Promise<void>((resolve) => {
    listen(browser.webNavigation.onBeforeNavigate, listening.signal, (details) => details.tabId === tabId && resolve());
  });
  await within(LOAD_START_MS, started);
  listening.abort();
}
