import browser from 'webextension-polyfill';
import { type Notice, notice } from '../../../src/notice';
import type { BrowserSignal } from '../../../src/page/browser';
import type { RecorderReport } from '../../../src/page/gesture';
import type { Demonstration } from '../../../src/routines/teaching/demonstration';
import { within } from '../../../src/time';
import { isWebUrl } from '../../../src/url';
import type { ActorDeps } from '../browser/act/tab-action';
import { onOwnReload } from '../browser/cdp/page';
import { stopActingIn } from '../browser/chrome-browser';
import { listen } from '../browser/listen';
import type { RunTab } from '../browser/run-tab';
import type { Commit } from '../browser/tab-loads';
import { holderOf } from '../runs/hosts';
import { MoveLog } from './move-log';
import { NavigationMoves } from './navigation-moves';
import { PageMoves } from './page-moves';
import { PageReadings } from './page-readings';
import { claimTabs } from './recorded-tabs';
import { type RecordedDocument, Recorders } from './recorders';
import { TabMoves } from './tab-moves';
import { mayVisit, watchBrowser } from './watched-browser';

const MOST_MOVES = 500;
/** A recording that was forgotten must not go on for the rest of the day. */
const IDLE_MINUTES = 15;
/** Stop waits this long for the site's answer to the last move. */
const LAST_EFFECTS_MS = 30_000;
const LAST_READING_MS = 5000;

export interface RecordingEvents {
  onChange(): void;
  /** It cannot go on, and should be stopped. */
  onEnded(reason: Notice): void;
}

/** Follows a person through the tabs of one recording. */
export class Recording {
  readonly #log: MoveLog;
  readonly #readings: PageReadings;
  readonly #recorders: Recorders;
  readonly #pageMoves: PageMoves;
  readonly #tabMoves: TabMoves;
  readonly #navigations: NavigationMoves;
  readonly #followed = new WeakSet<RunTab>();
  /** Tabs that were opened in the window meanwhile, and whether the person has turned to each. Others may be a run's. */
  readonly #newTabs = new Map<number, boolean>();
  #reading: Promise<void> | undefined;
  #readsAgain = false;
  /** The debugger was off at the last reading, as it is while another extension has a frame in the page. */
  #wasBlind = false;
  #idle: ReturnType<typeof setTimeout> | undefined;
  /** Infinite until the first tab is listened to. */
  #startedAt = Number.POSITIVE_INFINITY;

  private constructor(
    private readonly deps: ActorDeps,
    private readonly windowId: number,
    private readonly lifetime: AbortController,
    private readonly events: RecordingEvents,
  ) {
    const { tabs, options } = deps;
    this.#log = new MoveLog(deps, tabs.current.id, (atRest) => this.#onMove(atRest));
    this.#readings = new PageReadings(deps);
    this.#recorders = new Recorders(options.runId, mayVisit, (...report) => this.#onReport(...report), lifetime.signal);
    this.#pageMoves = new PageMoves(this.#log, tabs, this.#readings);
    this.#tabMoves = new TabMoves(this.#log, tabs);
    this.#navigations = new NavigationMoves(this.#log, tabs);
  }

  /** Resolves once the tab's pages are listened to. */
  static async start(tabId: number, windowId: number, events: RecordingEvents): Promise<Recording> {
    const lifetime = new AbortController();
    let recording: Recording | undefined;
    // Ahead of the tabs' own listeners, so that a move begins on the state from before its event.
    Recording.#followChrome(() => recording, lifetime.signal);
    try {
      const deps = await watchBrowser(crypto.randomUUID(), tabId, (signal) => {
        if (recording) recording.#onSignal(signal);
      });
      recording = new Recording(deps, windowId, lifetime, events);
      claimTabs((id) => deps.tabs.get(id) !== undefined, lifetime.signal);
      recording.#follow(await deps.tabs.hold());
      await recording.#read();
      recording.#startedAt = Date.now();
      recording.#onMove(false);
      return recording;
    } catch (error) {
      lifetime.abort();
      await recording?.abandon();
      throw error;
    }
  }

  get demonstration(): Demonstration {
    return this.#log.demonstration;
  }

  get tabIds(): number[] {
    return this.deps.tabs.all().map(({ id }) => id);
  }

  /** Waits for the effects of the last move, reads the last page, and lets go. */
  async finish(): Promise<void> {
    try {
      if (this.deps.tabs.current.isUnresponsive) return;
      await this.#recorders.flush();
      const { open } = this.#log;
      if (open) await within(LAST_EFFECTS_MS, this.#log.settle(open.move, 'reaction'));
      this.#log.cut();
      this.#pageMoves.endLatest();
      await within(LAST_READING_MS, Promise.all([this.#read(), this.#recorders.flush()]));
    } finally {
      await this.abandon();
    }
  }

  /** Lets go at once. */
  async abandon(): Promise<void> {
    this.#log.cut();
    this.lifetime.abort();
    clearTimeout(this.#idle);
    await stopActingIn(this.deps.calls, this.tabIds);
    await Promise.all([this.#readings.stop(), this.#pageMoves.filesStored]);
    await this.deps.tabs.close();
  }

  static #followChrome(current: () => Recording | undefined, signal: AbortSignal): void {
    const on =
      <Args extends unknown[]>(handle: (recording: Recording, ...args: Args) => unknown) =>
      (...args: Args): void => {
        const recording = current();
        if (recording) handle(recording, ...args);
      };
    const { webNavigation } = chrome;
    listen(
      webNavigation.onBeforeNavigate,
      signal,
      on((it, { tabId, frameId, url }) => frameId === 0 && it.#isOwn(tabId) && it.#navigations.noteRequest(tabId, url)),
    );
    listen(
      webNavigation.onCommitted,
      signal,
      on((it, commit) => it.#onCommit(commit, false)),
    );
    for (const event of [webNavigation.onHistoryStateUpdated, webNavigation.onReferenceFragmentUpdated])
      listen(
        event,
        signal,
        on((it, commit) => it.#onCommit(commit, true)),
      );
    listen(
      webNavigation.onCreatedNavigationTarget,
      signal,
      on((it, { sourceTabId, tabId, url }) => it.#onPopup(sourceTabId, tabId, url)),
    );
    listen(
      chrome.tabs.onCreated,
      signal,
      on((it, { id = -1, windowId, active }) => windowId === it.windowId && it.#newTabs.set(id, active)),
    );
    listen(
      chrome.tabs.onActivated,
      signal,
      on((it, { tabId, windowId }) => it.#onActivated(tabId, windowId)),
    );
    listen(
      chrome.tabs.onRemoved,
      signal,
      on((it, tabId) => it.#tabMoves.noteClosed(tabId)),
    );
  }

  #isOwn(tabId: number): boolean {
    return this.#newTabs.get(tabId) === true || this.deps.tabs.get(tabId) !== undefined;
  }

  #onCommit(commit: Commit, sameDocument: boolean): void {
    const { tabId, url, documentId, documentLifecycle, frameType } = commit;
    if (documentLifecycle === 'prerender' || !this.#isOwn(tabId)) return;
    const frameId = frameType === 'outermost_frame' ? 0 : commit.frameId;
    let tab = this.deps.tabs.get(tabId);
    if (tab && frameId === 0) this.#navigations.noteCommit(tab, commit, sameDocument);
    else if (!tab && frameId === 0 && isWebUrl(url) && !holderOf(tabId))
      tab = this.#tabMoves.noteOwnTab(tabId, this.#navigations.requestedUrl(commit));
    if (!tab || sameDocument) return;
    // The browser's own pages refuse the debugger.
    if (frameId === 0) void tab.hold();
    if (frameId === 0 || mayVisit(tab.info.url)) void this.#recorders.enter({ tabId, frameId }, documentId, url);
  }

  #onPopup(sourceTabId: number, tabId: number, url: string): void {
    this.#newTabs.delete(tabId);
    if (this.deps.tabs.get(sourceTabId) && !this.deps.tabs.get(tabId)) this.#tabMoves.notePopup(tabId, url);
  }

  async #onActivated(tabId: number, windowId: number): Promise<void> {
    const isKnown = (): boolean => this.deps.tabs.get(tabId) !== undefined;
    if (!isKnown() && (windowId !== this.windowId || this.#newTabs.get(tabId))) return;
    const url = isKnown() ? '' : ((await browser.tabs.get(tabId).catch(() => undefined))?.url ?? '');
    if (this.lifetime.signal.aborted) return;
    if (!isKnown() && this.#newTabs.has(tabId) && !holderOf(tabId)) {
      this.#newTabs.set(tabId, true);
      if (isWebUrl(url)) this.#tabMoves.noteOwnTab(tabId, url);
    } else if (this.#tabMoves.noteActivated(tabId, url)) void this.#read();
  }

  #onSignal(signal: BrowserSignal): void {
    if (signal.type === 'tabs_changed') for (const tab of this.deps.tabs.all()) this.#follow(tab);
    if (signal.type === 'debugger_cancelled') this.events.onEnded(notice('teach_ended_cancelled'));
    if (signal.type === 'last_tab_closed' || signal.type === 'window_closed')
      this.events.onEnded(notice('teach_ended_tab_closed'));
    if (signal.type === 'browser_prompt') this.#log.addGap(notice('teach_gap_prompt'));
  }

  #follow(tab: RunTab): void {
    if (this.#followed.has(tab)) return;
    this.#followed.add(tab);
    this.#tabMoves.followDialogs(tab);
    this.#navigations.noteTab(tab);
    onOwnReload(tab.cdp, () => this.#navigations.noteOwnReload(tab.id));
  }

  #onReport(from: RecordedDocument, report: RecorderReport): void {
    if (report.type === 'flushed') return;
    if (report.type === 'moved' && report.scrolled) this.#log.noteScroll();
    if (report.type === 'listening' && from.frameId === 0) this.#navigations.noteListening(from.tabId);
    if (report.type === 'listening' && report.firstInputAt > this.#startedAt)
      this.#log.addGap(notice('teach_gap_late'));
    if (report.type !== 'listening' && report.type !== 'moved') {
      this.#pageMoves.take(from, report);
      if (report.type === 'began' && from.frameId !== 0) this.#recorders.orderTop(from.tabId, { type: 'watch' });
      this.events.onChange();
    } else if (this.#startedAt <= Date.now() && !this.#log.open) void this.#read();
  }

  #onMove(atRest: boolean): void {
    if (this.lifetime.signal.aborted) return;
    clearTimeout(this.#idle);
    const forgotten = notice('teach_ended_idle', { minutes: IDLE_MINUTES });
    this.#idle = setTimeout(() => this.events.onEnded(forgotten), IDLE_MINUTES * 60_000);
    if (atRest) void this.#read();
    if (this.#log.length >= MOST_MOVES) this.events.onEnded(notice('teach_ended_too_long'));
    this.events.onChange();
  }

  /** Reads the current tab, once more if it is being read already. */
  #read(): Promise<void> {
    this.#readsAgain = true;
    this.#reading ??= this.#readWhileWanted().finally(() => {
      this.#reading = undefined;
    });
    return this.#reading;
  }

  async #readWhileWanted(): Promise<void> {
    const { signal } = this.lifetime;
    while (this.#readsAgain && !signal.aborted) {
      this.#readsAgain = false;
      const { length } = this.#log;
      const tab = this.deps.tabs.current;
      if (mayVisit(tab.info.url)) await this.#recorders.enterAll(tab.id);
      const page = await this.#readings.read(signal).catch(() => undefined);
      // Drop a reading during which a move began: it shows the page neither before that move nor after it.
      if (page && length === this.#log.length) this.#log.notePage(page);
      this.#pageMoves.placeTargets();
      const isBlind = page !== undefined && isWebUrl(page.url) && !tab.cdp.attached && !tab.closed && !signal.aborted;
      if (isBlind && !this.#wasBlind) this.#log.addGap(notice('teach_gap_no_debugger'));
      this.#wasBlind = isBlind;
    }
  }
}
