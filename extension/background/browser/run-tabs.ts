import browser, { type WebNavigation } from 'webextension-polyfill';
import type { BrowserOptions } from '../../../src/page/browser';
import type { TabInfo } from '../../../src/page/snapshot';
import { BLANK_PAGE, isWebUrl } from '../../../src/url';
import { onFrameNotice } from '../../messaging/frame-notices';
import type { DownloadDeps } from './downloads';
import { listen } from './listen';
import { RunTab } from './run-tab';
import { isBlockedSite } from './site-rules';
import { TabGroups } from './tab-groups';
import { type Commit, followLoads, isFromAddressBar, updateInfo, whenLoadStarts } from './tab-loads';
import { UserFocus } from './user-focus';
import { liftBlockOnNewTabs } from './write-blocks';

/** A page may open a pop-up for this long after a click. A later one is the user's. */
const ACTIVATION_MS = 5000;
/** A page that is not hooked yet may go back by itself for this long after an action. */
const OWN_HISTORY_MS = 500;
/** The page's word that it goes back covers one navigation, which a slow server may hold up for this long. */
export const ANNOUNCED_HISTORY_MS = 10_000;

/** The tabs of one run, and which of them it is working in. */
export class RunTabs {
  current: RunTab;
  /** When the run last acted; infinite while it is acting. */
  actedAt = 0;
  private readonly tabs = new Map<number, RunTab>();
  private readonly focus = new UserFocus();
  private readonly lifetime = new AbortController();
  private readonly groups: TabGroups;
  private released = true;
  private inputMode = 'trusted';

  private constructor(private readonly options: BrowserOptions & DownloadDeps) {
    this.groups = new TabGroups(options.groupTitle);
    for (const id of new Set([...options.tabIds, options.currentTabId]))
      this.tabs.set(id, new RunTab({ id, url: '', title: '' }, options));
    this.current = this.tabs.get(options.currentTabId) as RunTab;
  }

  static async open(options: BrowserOptions & DownloadDeps): Promise<RunTabs> {
    const tabs = new RunTabs(options);
    tabs.followChrome();
    await Promise.all([tabs.focus.follow(tabs.lifetime.signal), ...tabs.all().map((tab) => tabs.refresh(tab))]);
    return tabs;
  }

  all(): RunTab[] {
    return [...this.tabs.values()];
  }

  list(): TabInfo[] {
    return this.all().map(({ info }) => ({ ...info }));
  }

  get(tabId: number): RunTab | undefined {
    return this.tabs.get(tabId);
  }

  /** The current tab, with the debugger attached if it can be. */
  async hold(): Promise<RunTab> {
    this.released = false;
    const tab = this.current;
    await tab.hold();
    return tab;
  }

  async release(): Promise<void> {
    this.released = true;
    await Promise.all(this.all().map((tab) => tab.release()));
  }

  async close(): Promise<void> {
    this.lifetime.abort();
    await this.release();
  }

  noteInputMode(mode: 'trusted' | 'synthetic', policyRefusal?: string): void {
    if (mode !== this.inputMode) this.options.onSignal({ type: 'input_mode', mode, policyRefusal });
    this.inputMode = mode;
  }

  /** Opens an empty tab beside the current one, and goes on there. */
  async openBlank(): Promise<void> {
    const opener = this.current;
    const { windowId, index } = await browser.tabs.get(opener.id);
    const created = await browser.tabs.create({ url: BLANK_PAGE, active: false, windowId, index: index + 1 });
    if (created.id === undefined) throw new Error('Chrome opened no tab.');
    await this.switchTo(this.add(created.id, BLANK_PAGE, opener));
    void this.groups.add(created).catch(() => {});
  }

  /** Brings the tab to the front only if the user was looking at the run's current one. */
  async switchTo(tab: RunTab): Promise<void> {
    const watched = this.focus.isInFront(this.current.id);
    this.setCurrent(tab);
    if (watched) await browser.tabs.update(tab.id, { active: true });
  }

  async refresh(tab: RunTab): Promise<void> {
    const known = await browser.tabs.get(tab.id).catch(() => undefined);
    if (known) updateInfo(tab, known);
    else this.remove(tab.id);
  }

  add(id: number, url: string, opener: RunTab): RunTab {
    const tab = new RunTab({ id, url, title: '' }, this.options, opener.id);
    this.tabs.set(id, tab);
    return tab;
  }

  setCurrent(tab: RunTab): void {
    const previous = this.current;
    this.current = tab;
    this.options.onSignal({ type: 'tabs_changed', tabIds: [...this.tabs.keys()], currentTabId: tab.id });
    previous.wake();
  }

  private remove(tabId: number, withWindow = false): void {
    const tab = this.tabs.get(tabId);
    if (!tab) return;
    this.tabs.delete(tabId);
    tab.closed = true;
    const next = tab === this.current ? (this.tabs.get(tab.openerId ?? -1) ?? this.all().at(-1)) : this.current;
    if (next) this.setCurrent(next);
    else this.options.onSignal({ type: withWindow ? 'window_closed' : 'last_tab_closed' });
    tab.wake();
  }

  /** Takes a tab that a page has opened into the run, or closes it if its site is blocked. */
  private async adopt({ sourceTabId, tabId, url }: WebNavigation.OnCreatedNavigationTargetDetailsType): Promise<void> {
    const opener = this.tabs.get(sourceTabId);
    if (!opener || this.released || this.tabs.has(tabId) || Date.now() - this.actedAt > ACTIVATION_MS) return;
    const { onlyWatches } = this.options;
    const blocked = !onlyWatches && isBlockedSite(url, this.options);
    const started = blocked ? whenLoadStarts(tabId) : undefined;
    if (blocked) opener.events.blockedUrl = url;
    else {
      const tab = this.add(tabId, url, opener);
      if (isWebUrl(url)) tab.loads.begin(0, url, Date.now());
      this.setCurrent(tab);
      void tab.hold().then(liftBlockOnNewTabs);
    }
    if (onlyWatches) return;
    const created = await browser.tabs.get(tabId);
    await this.focus.restore(tabId, created.windowId ?? -1, opener.id).catch(() => {});
    await (started ? started.then(() => browser.tabs.remove(tabId)) : this.groups.add(created));
  }

  private noticeUserNavigation(commit: Commit): void {
    const isAnnounced = Date.now() - this.current.wentBackAt < ANNOUNCED_HISTORY_MS;
    this.current.wentBackAt = 0;
    const byUser = commit.transitionQualifiers.includes('forward_back')
      ? !isAnnounced && Date.now() - this.actedAt > OWN_HISTORY_MS
      : isFromAddressBar(commit);
    if (byUser && !this.released) this.options.onSignal({ type: 'user_acted', how: 'navigated' });
  }

  private followChrome(): void {
    const { signal } = this.lifetime;
    onFrameNotice(signal, (tabId, notice) => {
      const tab = this.tabs.get(tabId);
      if (notice.type === 'secrets') return this.options.onAlteredSecrets(notice.altered);
      if (tab !== this.current || this.released) return;
      if (notice.type === 'traversing') tab.wentBackAt = notice.at;
      if (notice.type === 'print' && notice.at > tab.printedAt) tab.handToUser('print');
      if (notice.type === 'typed' && notice.at > tab.keyedAt)
        this.options.onSignal({ type: 'user_acted', how: 'typed' });
    });
    listen(browser.tabs.onActivated, signal, ({ tabId }) => void this.tabs.get(tabId)?.viewport.takeBack());
    listen(browser.tabs.onRemoved, signal, (tabId, { isWindowClosing }) => this.remove(tabId, isWindowClosing));
    listen(
      browser.webNavigation.onCreatedNavigationTarget,
      signal,
      (details) => void this.adopt(details).catch(() => {}),
    );
    followLoads(
      (tabId) => this.tabs.get(tabId),
      (tab, commit) => tab === this.current && this.noticeUserNavigation(commit),
      signal,
    );
  }
}
