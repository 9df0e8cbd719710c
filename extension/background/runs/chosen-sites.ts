import browser from 'webextension-polyfill';
import { siteOf } from '../../../src/policy/named-sites';
import type { RunState } from '../../../src/run/state';
import { hostOf } from '../../../src/url';

/**
 * The hosts that the user chooses by starting or following up a run in one tab, and adding others. A follow-up in a tab
 * that the run itself has taken to a site does not choose that site.
 */
export async function hostsChosenWith(
  tabId: number | undefined,
  otherTabIds: number[],
  run?: RunState,
): Promise<string[]> {
  const urlOf = async (id: number): Promise<string> => {
    const tab = await browser.tabs.get(id).catch(() => undefined);
    return tab?.url || tab?.pendingUrl || '';
  };
  const [start = '', ...added] = await Promise.all([
    tabId === undefined ? '' : urlOf(tabId),
    ...otherTabIds.map(urlOf),
  ]);
  const wasLedThere =
    run?.summary.tabIds.some((id) => id === tabId) && run.visited.some((url) => siteOf(url) === siteOf(start));
  return [...new Set([wasLedThere ? '' : start, ...added].map(hostOf))].filter(Boolean);
}
