import browser, { type Tabs } from 'webextension-polyfill';
import { notice } from '../../../src/notice';
import { policyOf } from '../../../src/policy/policy';
import { assessRisk } from '../../../src/policy/risk';
import type { RunSummary } from '../../../src/run/summary';
import { readMark } from '../../storage/session-marks';
import { guardingSettings } from '../current-settings';
import { Refusal } from '../refusal';
import { holderOf } from './hosts';

export interface TabChoice {
  tabIds: number[];
  currentTabId: number;
}

export async function assertTabsExist(tabIds: number[]): Promise<void> {
  for (const tabId of tabIds) {
    await browser.tabs.get(tabId).catch(() => Promise.reject(new Refusal(notice('error_no_such_tab', { tabId }))));
  }
}

/** Those of a run's tabs that are still open and its own. After a restart, its ids may name anybody's tabs. */
export async function survivingTabs({ runId, tabIds }: RunSummary): Promise<number[]> {
  if (!(await readMark(runId))) return [];
  const open = new Set((await browser.tabs.query({})).map(({ id }) => id));
  return tabIds.filter((tabId) => open.has(tabId) && (holderOf(tabId)?.summary.runId ?? runId) === runId);
}

/** Where a run goes on: in its own tabs, in a tab that shows its last page, in a new one there, or in `fallbackTabId`. */
export async function findTabs(summary: RunSummary, fallbackTabId?: number): Promise<TabChoice> {
  const own = await survivingTabs(summary);
  const current = own.includes(summary.currentTabId) ? summary.currentTabId : own.at(-1);
  if (current !== undefined) return { tabIds: own, currentTabId: current };
  const tabId = (await tabShowing(summary.url)) ?? fallbackTabId ?? (await openInBackground());
  return { tabIds: [tabId], currentTabId: tabId };
}

async function tabShowing(url: string): Promise<number | undefined> {
  const { sites, vault } = policyOf(guardingSettings());
  const tabs = await browser.tabs.query({});
  const found = tabs.find(
    (tab) => url && vault.redact(tab.url ?? '') === url && tab.id !== undefined && !holderOf(tab.id),
  );
  if (found) return found.id;
  if (!sites.checkNavigation(url).ok) return undefined;
  // Loading an address such as /delete?id=3 again would do it again.
  const isSafeToLoad = !vault.mentionsSecret(url) && !assessRisk({ kind: 'navigate', url });
  return openInBackground(isSafeToLoad ? url : new URL(url).origin);
}

/** Closes an ended run's tabs, but for one that the user is looking at. */
export async function closeTabsOf(summary: RunSummary, only: (tab: Tabs.Tab) => boolean = () => true): Promise<void> {
  const tabs = await Promise.all((await survivingTabs(summary)).map((tabId) => browser.tabs.get(tabId)));
  await browser.tabs.remove(tabs.flatMap((tab) => (tab.active || tab.id === undefined || !only(tab) ? [] : tab.id)));
}

export async function openInBackground(url?: string): Promise<number> {
  const { id } = await browser.tabs.create({ url, active: false });
  if (id === undefined) throw new Error('Chrome opened a tab without an id');
  return id;
}
