import type { Protocol } from 'devtools-protocol';
import browser from 'webextension-polyfill';
import type { BrowserOptions } from '../../../src/page/browser';
import type { NativeDialog } from '../../../src/page/effects';
import type { TabInfo } from '../../../src/page/snapshot';
import type { FrameAddress } from '../../messaging/frame-calls';
import { forgetDialog, recallDialog, toDialog } from './cdp/dialogs';
import { DebuggerSession } from './cdp/session';
import { LoadTracker } from './load-tracker';
import { RequestTracker } from './request-tracker';

/** What happened in a tab that the model has not been told yet. */
export interface TabNews {
  alerts: string[];
  download?: string;
  /** The page has asked for a new tab, which Chrome reports a moment later. */
  opening?: boolean;
  /** A navigation or pop-up that the site rules stopped. */
  blockedUrl?: string;
  fileChooser?: Protocol.Page.FileChooserOpenedEvent & { sessionId: string | undefined };
  prompt?: 'print' | 'authentication' | 'dialog';
}

const AWAITED_REQUESTS = new Set(['XHR', 'Fetch', 'Script', 'Stylesheet']);
const MAX_ALERTS = 5;

/** One of a run's tabs, and what Chrome reports of it. */
export class RunTab {
  readonly session: DebuggerSession;
  readonly requests = new RequestTracker();
  readonly loads = new LoadTracker();
  /** An open `confirm`, `prompt` or `beforeunload`. It blocks every call to the page. */
  dialog: NativeDialog | undefined;
  news: TabNews = { alerts: [] };
  closed = false;
  /** The frames that were watching an action when it opened the dialog. */
  watchedBehindDialog: FrameAddress[] = [];
  /** When the run last sent keys to this tab; infinite while it is sending them. */
  keyedAt = 0;
  /** When it last pressed Tab here. */
  tabKeyAt = 0;
  /** The user cancelled the debugging bar, so the debugger stays off until the tab is released. */
  private cancelled = false;
  private held = false;
  private topFrameId: Promise<string | undefined> | undefined;
  private event: PromiseWithResolvers<void> | undefined;

  constructor(
    readonly info: TabInfo,
    private readonly options: Pick<BrowserOptions, 'mayVisit' | 'onSignal'>,
    readonly openerId?: number,
  ) {
    this.session = new DebuggerSession(info.id, (reason) => this.onDebuggerLost(reason));
    this.followRequests();
    this.followPrompts();
    this.session.on('Fetch.requestPaused', (request) => void this.screen(request));
  }

  get id(): number {
    return this.info.id;
  }

  /** The page cannot be talked to until someone answers it, or ever again. */
  get isBlocked(): boolean {
    return this.dialog !== undefined || this.news.prompt !== undefined || this.closed;
  }

  /** Attaches the debugger if it can, and says whether it did. Free once attached, and worth trying again if not. */
  async hold(): Promise<boolean> {
    if (!this.held) {
      this.held = true;
      void browser.tabs.update(this.id, { autoDiscardable: false }).catch(() => {});
    }
    if (this.cancelled || this.closed) return false;
    if (this.session.attached) return this.session.attach();
    const [attached, dialog] = await Promise.all([this.session.attach(), recallDialog(this.id)]);
    if (attached && dialog) this.onDialog(dialog);
    return attached;
  }

  async release(): Promise<void> {
    this.held = false;
    this.cancelled = false;
    this.dialog = undefined;
    this.requests.reset();
    await this.session.detach();
    await releaseTab(this.id);
  }

  /** Resolves the next time that Chrome reports anything of this tab. */
  nextEvent(): Promise<void> {
    this.event ??= Promise.withResolvers();
    return this.event.promise;
  }

  wake(): void {
    this.event?.resolve();
    this.event = undefined;
  }

  takeNews(): TabNews {
    const { news } = this;
    this.news = { alerts: [] };
    return news;
  }

  handToUser(prompt: NonNullable<TabNews['prompt']>): void {
    if (this.news.prompt === prompt) return;
    this.news.prompt = prompt;
    this.options.onSignal({ type: 'browser_prompt', prompt });
    this.wake();
  }

  private onDebuggerLost(reason: string): void {
    this.requests.reset();
    void forgetDialog(this.id);
    if (reason === 'canceled_by_user') {
      this.cancelled = true;
      this.options.onSignal({ type: 'debugger_cancelled' });
    }
    this.dialog = undefined;
    this.wake();
  }

  private followRequests(): void {
    const { session, requests } = this;
    const finish = ({ requestId }: { requestId: string }): void => {
      requests.finish(requestId);
      this.wake();
    };
    session.on('Network.requestWillBeSent', ({ requestId, request, type = '' }) => {
      if (AWAITED_REQUESTS.has(type)) requests.start(requestId, request.method, request.url, Date.now());
    });
    session.on('Network.responseReceived', ({ requestId, response, type }) => {
      if (response.mimeType === 'text/event-stream') finish({ requestId });
      else requests.hear(requestId, Date.now());
      if (type === 'Document' && asksForCredentials(response)) this.handToUser('authentication');
    });
    session.on('Network.dataReceived', ({ requestId }) => requests.hear(requestId, Date.now()));
    session.on('Network.loadingFinished', finish);
    session.on('Network.loadingFailed', finish);
  }

  private followPrompts(): void {
    this.session.on('Page.javascriptDialogOpening', (event) => {
      // What a blocked frame says is not read, and nothing is agreed to for it.
      const blocked = event.type !== 'beforeunload' && /^https?:/.test(event.url) && !this.options.mayVisit(event.url);
      if (blocked) void this.session.trySend('Page.handleJavaScriptDialog', { accept: false });
      else this.onDialog(toDialog(event));
    });
    this.session.on('Page.javascriptDialogClosed', () => {
      this.dialog = undefined;
      this.wake();
    });
    this.session.on('Page.downloadWillBegin', ({ suggestedFilename }) => {
      this.news.download = suggestedFilename;
      this.wake();
    });
    this.session.on('Page.windowOpen', () => {
      this.news.opening = true;
    });
    this.session.on('Page.fileChooserOpened', (event, sessionId) => {
      this.news.fileChooser = { ...event, sessionId };
      this.wake();
    });
  }

  private onDialog(dialog: NativeDialog): void {
    if (dialog.kind === 'alert') {
      this.news.alerts = [...this.news.alerts, dialog.message].slice(-MAX_ALERTS);
      void this.session.trySend('Page.handleJavaScriptDialog', { accept: true });
    } else this.dialog = dialog;
    this.wake();
  }

  /** Stops the top frame on its way to a blocked site, redirects included. The page that it was on stays. */
  private async screen({ requestId, request, frameId }: Protocol.Fetch.RequestPausedEvent): Promise<void> {
    if (!this.options.mayVisit(request.url) && frameId === (await this.findTopFrameId())) {
      this.news.blockedUrl = request.url;
      await this.session.trySend('Fetch.failRequest', { requestId, errorReason: 'Aborted' });
    } else await this.session.trySend('Fetch.continueRequest', { requestId });
  }

  private findTopFrameId(): Promise<string | undefined> {
    this.topFrameId ??= chrome.debugger.getTargets().then((targets) => targets.find((t) => t.tabId === this.id)?.id);
    return this.topFrameId;
  }
}

function asksForCredentials({ status, headers }: Protocol.Network.Response): boolean {
  return (
    (status === 401 || status === 407) &&
    Object.entries(headers).some(
      ([name, value]) => /-authenticate$/i.test(name) && /^(basic|digest|ntlm|negotiate)\b/im.test(value),
    )
  );
}

/** Undoes what `hold` did, whichever worker did it. */
export async function releaseTab(tabId: number): Promise<void> {
  await Promise.allSettled([
    chrome.debugger.detach({ tabId }),
    browser.tabs.update(tabId, { autoDiscardable: true }),
    forgetDialog(tabId),
  ]);
}
