import browser from 'webextension-polyfill';
import { exclusively, type HostedRun } from './hosted-run';
import { holderOf } from './hosts';

/** New ids by old ones, for as long as a run may still know the old one. */
const successors = new Map<number, number>();

/** Chrome gives a tab a new id when it discards it, which it may do while a run is paused or waits for an answer. */
export function listenForReplacedTabs(started: Promise<unknown>): void {
  browser.tabs.onReplaced.addListener(async (newId, oldId) => {
    // Before any await: if this event woke the worker, recovery must not take the tab for closed.
    successors.set(oldId, newId);
    await started;
    const run = holderOf(oldId);
    if (run) await exclusively(run.summary.runId, () => followReplacedTabs(run));
    successors.delete(oldId);
  });
}

/** Whether any of the run's tabs had been replaced. */
export async function followReplacedTabs(run: HostedRun): Promise<boolean> {
  const { tabIds, currentTabId } = run.summary;
  const latest = (tabId: number): number => successors.get(tabId) ?? tabId;
  if (!tabIds.some((tabId) => successors.has(tabId))) return false;
  await run.moveTo(tabIds.map(latest), latest(currentTabId));
  return true;
}
