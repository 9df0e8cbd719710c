import browser from 'webextension-polyfill';
import type { DebuggerSession } from './session';

const FALLBACK = { width: 1280, height: 800 };

/** A tab that Chrome has discarded measures 0×0 until it is shown, so it gets the size of its window's front tab. */
export class LentViewport {
  private isLent = false;

  constructor(private readonly cdp: DebuggerSession) {}

  /** Does nothing to a tab that has a size. The loan ends with the debugger's session. */
  async lend(): Promise<void> {
    const tab = await browser.tabs.get(this.cdp.tabId).catch(() => undefined);
    this.isLent = tab !== undefined && !tab.active && !tab.width;
    if (!this.isLent) return;
    const [front] = await browser.tabs.query({ active: true, windowId: tab?.windowId });
    const size = { width: front?.width || FALLBACK.width, height: front?.height || FALLBACK.height };
    await this.cdp.trySend('Emulation.setDeviceMetricsOverride', { ...size, deviceScaleFactor: 0, mobile: false });
  }

  /** For when the tab is shown, and so has a size of its own. */
  async takeBack(): Promise<void> {
    if (!this.isLent) return;
    this.isLent = false;
    await this.cdp.trySend('Emulation.clearDeviceMetricsOverride');
  }
}
