import browser, { type Tabs } from 'webextension-polyfill';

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
