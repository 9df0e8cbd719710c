import browser from 'webextension-polyfill';
import { listen } from './listen';

/** A window that gets the focus at most this long before a new tab is reported was focused by that tab. */
const JUMP_MS = 300;

/** Remembers where the user is, since Chrome brings a tab that a page opens to the front. */
export class UserFocus {
  /** Each window's active tab, and the one before it. */
  private readonly activeTabs = new Map<number, number[]>();
  private focusedWindows: number[] = [];
  private windowJumpedAt = 0;

  async follow(signal: AbortSignal): Promise<void> {
    listen(browser.tabs.onActivated, signal, ({ windowId, tabId }) => this.noteTab(windowId, tabId));
    listen(browser.windows.onFocusChanged, signal, (windowId) => this.noteWindow(windowId));
    const [tabs, window] = await Promise.all([
      browser.tabs.query({ active: true }),
      browser.windows.getLastFocused().catch(() => undefined),
    ]);
    for (const { windowId, id } of tabs) if (windowId !== undefined && id !== undefined) this.noteTab(windowId, id);
    if (window?.focused && window.id !== undefined) this.noteWindow(window.id);
  }

  isInFront(tabId: number): boolean {
    return [...this.activeTabs.values()].some(([active]) => active === tabId);
  }

  /** Undoes the jump to a new tab, except for a user who was watching the tab that opened it. */
  async restore(newTabId: number, newWindowId: number, openerId: number): Promise<void> {
    const tabBefore = (windowId: number): number | undefined =>
      this.activeTabs.get(windowId)?.find((id) => id !== newTabId);
    const previousTab = tabBefore(newWindowId);
    const previousWindow = this.focusedWindows.find((id) => id !== newWindowId);
    const tookWindowFocus = previousTab === undefined || this.windowJumpedAt > Date.now() - JUMP_MS;
    if (previousTab !== undefined && previousTab !== openerId) await browser.tabs.update(previousTab, { active: true });
    if (
      tookWindowFocus &&
      previousWindow !== undefined &&
      previousWindow >= 0 &&
      tabBefore(previousWindow) !== openerId
    )
      await browser.windows.update(previousWindow, { focused: true });
  }

  private noteTab(windowId: number, tabId: number): void {
    const active = this.activeTabs.get(windowId)?.[0];
    if (active !== tabId) this.activeTabs.set(windowId, active === undefined ? [tabId] : [tabId, active]);
  }

  private noteWindow(windowId: number): void {
    // Some systems report "no window" between two of Chrome's own.
    if (windowId === browser.windows.WINDOW_ID_NONE || windowId === this.focusedWindows[0]) return;
    if (this.focusedWindows.length > 0) this.windowJumpedAt = Date.now();
    this.focusedWindows = [windowId, ...this.focusedWindows.slice(0, 1)];
  }
}
