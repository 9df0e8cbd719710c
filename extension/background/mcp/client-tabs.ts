// The tab in which a client's new run begins.
import browser from 'webextension-polyfill';
import { policyOf } from '../../../src/policy/policy';
import { type RunSummary, wasStoppedByUser } from '../../../src/run/summary';
import { BLANK_PAGE } from '../../../src/url';
import { t } from '../../messaging/i18n';
import { TabGroups } from '../browser/tab-groups';
import { guardingSettings } from '../current-settings';
import { closeTabsOf, openInBackground, survivingTabs } from '../runs/find-tabs';

export async function openBlankTab(clientName: string): Promise<number> {
  const tabId = await openInBackground(BLANK_PAGE);
  await new TabGroups(`${t('app_name')}: ${clientName}`).add(await browser.tabs.get(tabId)).catch(() => {});
  return tabId;
}

/** The tab that an ended run was in, unless the user has stopped that run, taken it over, or taken the tab elsewhere. */
export async function tabLeftBy(summary: RunSummary): Promise<number | undefined> {
  const { reason, currentTabId, url, client } = summary;
  const wasTakenAway = client?.phase !== 'ended' || wasStoppedByUser(summary) || reason?.code === 'mcp_ended_idle';
  if (wasTakenAway || url === BLANK_PAGE || !(await survivingTabs(summary)).includes(currentTabId)) return undefined;
  const tab = await browser.tabs.get(currentTabId).catch(() => undefined);
  return policyOf(guardingSettings()).vault.redact(tab?.url ?? '') === url ? currentTabId : undefined;
}

/** A tab that stayed empty, and those of a routine that has worked, of which a client may run hundreds. */
export function closeUnusedTabs(summary: RunSummary): Promise<void> {
  const isSpent = Boolean(summary.routine && summary.result?.success);
  return closeTabsOf(summary, ({ url, pendingUrl }) => isSpent || (url === BLANK_PAGE && !pendingUrl));
}
