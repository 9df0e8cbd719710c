import browser from 'webextension-polyfill';
import type { BrowserOptions } from '../../../src/page/browser';
import type { NativeDialog } from '../../../src/page/effects';
import type { TabInfo } from '../../../src/page/snapshot';
import { within } from '../../../src/time';
import type { FrameAddress } from '../../messaging/frame-calls';
import { DialogLoops } from './cdp/dialog-loops';
import { closeDialog, forgetDialog, onDialogClosed, onDialogOpened, storedDialog } from './cdp/dialogs';
import { type FileChooser, onFileChooser } from './cdp/file-chooser';
import { interceptRequests, type PausedWrite } from './cdp/interception';
import { LentViewport } from './cdp/lent-viewport';
import { logRequests, onAuthenticationPrompt, trackRequests } from './cdp/network';
import { onWindowOpen } from './cdp/page';
import { trackPostedPages } from './cdp/posted-pages';
import { Screencast } from './cdp/screencast';
import { DebuggerSession, detachDebugger } from './cdp/session';
import { type Download, type DownloadDeps, Downloads } from './downloads';
import { LoadTracker } from './load-tracker';
import { RequestLog } from './request-log';
import { RequestTracker } from './request-tracker';
import { isBlockedSite } from './site-rules';
import { blockRetries, liftBlocks } from './write-blocks';

/** What Chrome has reported of a tab, during an action or between two, that no action's result has told yet. */
export interface TabEvents {
  alerts: string[];
  downloads: Download[];
  /** The page has asked for a new tab, which Chrome reports a moment later. */
  opensTab?: boolean;
  /** A navigation or pop-up that the site rules stopped. */
  blockedUrl?: string;
  /** A form's navigation that was stopped as a write. */
  stoppedForm?: boolean;
  fileChooser?: FileChooser;
  /** A prompt of the browser's that only the user can answer. */
  prompt?: 'print' | 'authentication' | 'dialog';
}

/** Thrown to end an action early, when a dialog or prompt has opened or the tab has closed. */
export class TabUnresponsive extends Error {}

const MAX_ALERTS = 5;
/** Some conditions end with time, not with an event. */
const RECHECK_MS = 50;

/** One of a run's tabs, and what Chrome reports of it. */
export class RunTab {
  readonly cdp: DebuggerSession;
  readonly requests = new RequestTracker();
  readonly requestLog = new RequestLog();
  readonly screencast: Screencast;
  readonly downloads: Downloads;
  readonly dialogs: DialogLoops;
  readonly viewport: LentViewport;
  readonly loads = new LoadTracker();
  readonly wasPosted: (url: string) => boolean;
  /** An open `confirm`, `prompt` or `beforeunload`, or an alert that loops. It blocks every call to the page. */
  dialog: NativeDialog | undefined;
  events: TabEvents = { alerts: [], downloads: [] };
  closed = false;
  /** The frames that were watching an action when it opened the dialog. */
  watchedBehindDialog: FrameAddress[] = [];
  /** When the run last sent keys to this tab; infinite while it is sending them. */
  keyedAt = 0;
  /** When the run last printed this tab; infinite while it is printing. */
  printedAt = 0;
  /** When the run last pressed Tab here. */
  tabKeyAt = 0;
  /** `loads.documents` when the top frame last got each hook. */
  hooked: { clipboard?: number; history?: number } = {};
  /** When the page's own script last went back or forward. */
  wentBackAt = 0;
  /** The user cancelled the debugging bar, so the debugger stays off until the tab is released. */
  private cancelled = false;
  private held = false;
  private next: PromiseWithResolvers<void> | undefined;

  constructor(
    readonly info: TabInfo,
    private readonly options: Pick<BrowserOptions, 'mayVisit' | 'requests' | 'onSignal' | 'onlyWatches'> & DownloadDeps,
    readonly openerId?: number,
  ) {
    const { requests, onlyWatches = false } = options;
    const cdp = new DebuggerSession(info.id, (byUser) => this.onDebuggerLost(byUser), requests, onlyWatches);
    this.cdp = cdp;
    this.screencast = new Screencast(cdp);
    this.viewport = new LentViewport(cdp);
    this.dialogs = new DialogLoops(cdp);
    this.wasPosted = trackPostedPages(cdp);
    trackRequests(cdp, this.requests, () => this.wake());
    logRequests(cdp, this.requestLog, (url) => isBlockedSite(url, options));
    interceptRequests(cdp, {
      mayVisit: (url) => onlyWatches || options.mayVisit(url),
      onBlocked: (blockedUrl) => this.record({ blockedUrl }),
      maySend: (write) => this.maySend(write),
    });
    onAuthenticationPrompt(cdp, () => this.handToUser('authentication'));
    this.downloads = new Downloads(
      cdp,
      options,
      () => info.url,
      (download) => this.record({ downloads: [...this.events.downloads, download] }),
    );
    onFileChooser(cdp, (fileChooser) => this.record({ fileChooser }));
    onWindowOpen(cdp, () => {
      this.events.opensTab = true;
    });
    onDialogOpened(cdp, (dialog, url) => {
      if (onlyWatches) return this.watchDialog(isBlockedSite(url, options) ? undefined : dialog);
      // A blocked frame's dialog is dismissed unread.
      if (dialog.kind !== 'beforeunload' && isBlockedSite(url, options)) void closeDialog(cdp, false);
      else this.setDialog(dialog);
    });
    onDialogClosed(cdp, () => this.setDialog(undefined));
  }

  get id(): number {
    return this.info.id;
  }

  /** The page answers no calls: it is behind a dialog or a prompt, or it has closed. */
  get isUnresponsive(): boolean {
    return this.dialog !== undefined || this.events.prompt !== undefined || this.closed;
  }

  /** Keeps Chrome from discarding the tab, and attaches the debugger if it can. Costs nothing once attached. */
  async hold(): Promise<void> {
    if (!this.held) {
      this.held = true;
      void browser.tabs.update(this.id, { autoDiscardable: false }).catch(() => {});
    }
    if (this.cancelled || this.closed) return;
    const isNew = !this.cdp.attached;
    const [attached, dialog] = await Promise.all([this.cdp.attach(), isNew ? storedDialog(this.id) : undefined]);
    if (attached && dialog) this.setDialog(dialog);
    if (attached && isNew) await this.viewport.lend();
  }

  async release(): Promise<void> {
    this.held = false;
    this.cancelled = false;
    this.dialog = undefined;
    this.hooked = {};
    this.requests.reset();
    this.screencast.reset();
    await this.keepRetriesBlocked();
    await this.cdp.detach();
    await releaseTab(this.id);
  }

  /** Resolves the next time that Chrome reports anything of this tab. */
  nextEvent(): Promise<void> {
    this.next ??= Promise.withResolvers();
    return this.next.promise;
  }

  /** Resolves `nextEvent`. */
  wake(): void {
    this.next?.resolve();
    this.next = undefined;
  }

  /** Waits while `condition` holds and the tab is responsive. False if it still holds after `capMs`. */
  async waitWhile(condition: () => boolean, capMs: number, signal: AbortSignal): Promise<boolean> {
    const deadline = Date.now() + capMs;
    while (condition() && !this.isUnresponsive) {
      if (Date.now() >= deadline) return false;
      await within(RECHECK_MS, this.nextEvent(), signal);
    }
    return true;
  }

  /** Waits for `work`, or throws `TabUnresponsive` as soon as the tab is. */
  async whileResponsive<Value>(work: Promise<Value>): Promise<Value> {
    const finished = work.then(() => true);
    finished.catch(() => {});
    while (!this.isUnresponsive) if (await Promise.race([finished, this.nextEvent()])) return work;
    throw new TabUnresponsive();
  }

  takeEvents(): TabEvents {
    const { events } = this;
    this.events = { alerts: [], downloads: [] };
    return events;
  }

  handToUser(prompt: NonNullable<TabEvents['prompt']>): void {
    if (this.events.prompt === prompt) return;
    this.record({ prompt });
    this.options.onSignal({ type: 'browser_prompt', prompt });
  }

  private maySend({ frameId, sessionId, ...write }: PausedWrite): boolean {
    // A service worker also serves the user's other tabs, whose writes are their own.
    if (sessionId && this.cdp.serviceWorkers.has(sessionId) && !this.requestLog.mayHaveCaused(write)) return true;
    const source = { tabId: this.id, document: this.loads.documents, frameId, sessionId };
    const { hasLoaded: afterLoad } = this.requestLog;
    const allowed = this.options.requests.maySend({ ...write, pageUrl: this.info.url, afterLoad, source });
    if (!allowed && write.type === 'form') this.record({ stoppedForm: true });
    return allowed;
  }

  private async keepRetriesBlocked(): Promise<void> {
    const retried = this.options.requests
      .retried()
      .filter(({ source }) => source.tabId === this.id && source.document === this.loads.documents);
    if (retried.length === 0 || this.closed) return;
    this.options.onSignal({ type: 'retries_blocked' });
    await blockRetries(this.id, retried).catch(() => {});
    // A closing tab loses its debugger first, and may be gone before the block is there to be lifted.
    await browser.tabs.get(this.id).catch(() => liftBlocks(this.id));
  }

  private record(events: Partial<TabEvents>): void {
    Object.assign(this.events, events);
    this.wake();
  }

  private setDialog(dialog: NativeDialog | undefined): void {
    this.dialog = dialog && this.dialogs.screen(dialog);
    if (dialog && !this.dialog) this.events.alerts = [...this.events.alerts, dialog.message].slice(-MAX_ALERTS);
    this.wake();
  }

  /** An alert too stays open until the person closes it. */
  private watchDialog(dialog: NativeDialog | undefined): void {
    if (dialog?.kind === 'alert') this.events.alerts = [...this.events.alerts, dialog.message].slice(-MAX_ALERTS);
    this.dialog = dialog;
    this.wake();
  }

  private onDebuggerLost(byUser: boolean): void {
    this.requests.reset();
    this.screencast.reset();
    void forgetDialog(this.id);
    void this.keepRetriesBlocked();
    if (byUser) {
      this.cancelled = true;
      this.options.onSignal({ type: 'debugger_cancelled' });
    }
    this.setDialog(undefined);
  }
}

/** Undoes `hold`, even if an earlier worker called it. */
export async function releaseTab(tabId: number): Promise<void> {
  await Promise.allSettled([
    detachDebugger(tabId),
    browser.tabs.update(tabId, { autoDiscardable: true }),
    forgetDialog(tabId),
  ]);
}
