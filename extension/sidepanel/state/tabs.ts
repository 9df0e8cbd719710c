import { computed, signal } from '@preact/signals';
import browser from 'webextension-polyfill';
import type { TabInfo } from '../../../src/page/snapshot';

export interface OpenTab extends TabInfo {
  windowId: number;
  active: boolean;
}

let ownWindowId = -1;
/** Set when the panel's page is opened as a tab, in which no task can run. */
let ownTabId: number | undefined;

/** Of every window, most recently used first. */
export const openTabs = signal<OpenTab[]>([]);

export const activeTab = computed((): OpenTab | undefined => {
  const tabs = openTabs.value.filter(({ windowId }) => windowId === ownWindowId);
  return tabs.find(({ active }) => active) ?? tabs[0];
});

/** Resolves with the id of the panel's window. */
export async function startTabs(): Promise<number> {
  const [window, tab] = await Promise.all([browser.windows.getCurrent(), browser.tabs.getCurrent()]);
  ownWindowId = window.id ?? -1;
  ownTabId = tab?.id;
  const { onActivated, onRemoved, onAttached, onReplaced, onUpdated } = browser.tabs;
  for (const event of [onActivated, onRemoved, onAttached, onReplaced]) event.addListener(refreshTabs);
  onUpdated.addListener((_id, { url, title }) => (url || title) && refreshTabs());
  await refreshTabs();
  return ownWindowId;
}

export async function refreshTabs(): Promise<void> {
  const tabs = await browser.tabs.query({});
  openTabs.value = tabs
    .filter(({ id }) => id !== ownTabId)
    .sort((a, b) => (b.lastAccessed ?? 0) - (a.lastAccessed ?? 0))
    .map(({ id = -1, windowId = -1, url = '', title, active }) => ({ id, windowId, url, title: title || url, active }));
}

export function tabById(id: number): OpenTab | undefined {
  return openTabs.value.find((tab) => tab.id === id);
}

export async function jumpToTab({ id, windowId }: OpenTab): Promise<void> {
  await browser.tabs.update(id, { active: true });
  await browser.windows.update(windowId, { focused: true });
}
