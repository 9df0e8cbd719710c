// Blocks that need no debugger, and so hold while it is being set up again and after it has gone.

import browser from 'webextension-polyfill';
import type { OutgoingRequest } from '../../../src/page/outgoing-request';
import { delay } from '../../../src/time';
import { withoutQuery } from '../../../src/url';

type Condition = chrome.declarativeNetRequest.RuleCondition;

const rules = chrome.declarativeNetRequest;
const ANY_WRITE = { excludedRequestMethods: ['get', 'head', 'options'] } satisfies Condition;

/** A new rule does not stop a request that is already on its way to the debugger, and no event says when none is. */
const DRAIN_MS = 150;

/** Replaces a tab's blocks, which end when it loads another page, or with no tab the block on new tabs. */
function setBlocks(tabId: number | undefined, conditions: Condition[]): Promise<void> {
  return navigator.locks.request('write-blocks', async () => {
    const all = await rules.getSessionRules();
    const blocks = all.filter(({ action }) => action.type === 'block');
    const removeRuleIds = blocks.filter(({ condition }) => condition.tabIds?.[0] === tabId).map(({ id }) => id);
    const firstId = Math.max(1, ...all.map(({ id }) => id)) + 1;
    const addRules = conditions.map((condition, at) => ({
      id: firstId + at,
      action: { type: 'block' as const },
      condition: { ...ANY_WRITE, ...condition, tabIds: tabId === undefined ? undefined : [tabId] },
    }));
    if (removeRuleIds.length + addRules.length > 0) await rules.updateSessionRules({ removeRuleIds, addRules });
    // Listening wakes the worker for every page that the user opens, so it lasts no longer than the blocks.
    if (blocks.length - removeRuleIds.length + addRules.length > 0) listenForNewPages();
    else {
      browser.webNavigation.onCommitted.removeListener(onCommitted);
      browser.tabs.onRemoved.removeListener(liftBlocks);
    }
  });
}

function onCommitted({ tabId, frameId }: { tabId: number; frameId: number }): void {
  if (frameId === 0) void liftBlocks(tabId);
}

function listenForNewPages(): void {
  browser.webNavigation.onCommitted.addListener(onCommitted);
  browser.tabs.onRemoved.addListener(liftBlocks);
}

/** Call it as the worker starts, since a new page may be what woke it. */
export function watchBlocks(): void {
  listenForNewPages();
  void liftBlockOnNewTabs();
}

export function liftBlocks(tabId: number): Promise<void> {
  return setBlocks(tabId, []);
}

async function block(tabId: number, conditions: Condition[]): Promise<void> {
  await setBlocks(tabId, conditions);
  await delay(DRAIN_MS);
}

/** Keeps stopping what a page still retries when the run lets go of it. */
export function blockRetries(tabId: number, requests: OutgoingRequest[]): Promise<void> {
  const addresses = new Set(requests.map(({ url }) => withoutQuery(url)));
  return block(
    tabId,
    [...addresses].map((address) => ({ urlFilter: `|${address}^` })),
  );
}

export function blockAllWrites(tabId: number): Promise<void> {
  return block(tabId, [{}]);
}

/** The debugger attaches to a tab that a page opens only after its first request has gone. */
export async function blockWritesInNewTabs(): Promise<void> {
  const open = (await browser.tabs.query({})).flatMap(({ id }) => id ?? []);
  const resourceTypes: Condition['resourceTypes'] = ['main_frame', 'sub_frame', 'xmlhttprequest', 'ping'];
  await setBlocks(undefined, [{ excludedTabIds: [...open, browser.tabs.TAB_ID_NONE], resourceTypes }]);
}

export function liftBlockOnNewTabs(): Promise<void> {
  return setBlocks(undefined, []);
}
