import browser, { type Tabs } from 'webextension-polyfill';
import { within } from '../../../src/time';
import { listen } from './listen';

const START_MS = 5000;

/** The named group, one a window, for the tabs that a run opens. */
export class TabGroups {
  private readonly groups = new Map<number, Promise<number>>();

  constructor(private readonly title: string) {}

  /** A group cannot span windows, and a pop-up window can have none. */
  async add({ id, windowId }: Tabs.Tab): Promise<void> {
    if (id === undefined || windowId === undefined || (await browser.windows.get(windowId)).type !== 'normal') return;
    const create = async (): Promise<number> => {
      const groupId = await chrome.tabs.group({ tabIds: id, createProperties: { windowId } });
      await chrome.tabGroups.update(groupId, { title: this.title, color: 'blue' });
      return groupId;
    };
    const joined = this.groups.get(windowId)?.then((groupId) => chrome.tabs.group({ tabIds: id, groupId }));
    const group = joined?.catch(create) ?? create();
    this.groups.set(windowId, group);
    await group;
  }
}

/**
 * Resolves when a new tab starts to load. Under a debugger that pauses new tabs, the opener waits inside `window.open`
 * until then, and for ever if the tab is closed first.
 */
export async function whenStarted(tabId: number): Promise<void> {
  const listening = new AbortController();
  const started = new Promise<void>((resolve) => {
    listen(browser.webNavigation.onBeforeNavigate, listening.signal, (details) => details.tabId === tabId && resolve());
  });
  await within(START_MS, started);
  listening.abort();
}
