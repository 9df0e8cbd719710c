import { describeRemoved } from '../../../../src/actions/describe-effects';
import type { BrowserOptions } from '../../../../src/page/browser';
import { type Effects, isWrite, type PageRequest } from '../../../../src/page/effects';
import type { Changes, Findings } from '../../../../src/page/frame-acting';
import type { ChildFrame } from '../../../../src/page/snapshot';
import { blocked, type Failure, fail, failure, ok, type Result } from '../../../../src/result';
import { quote } from '../../../../src/text';
import { pageOf } from '../../../../src/url';
import type { FrameAddress, FrameCalls } from '../../../messaging/frame-calls';
import { TrustedInput } from '../cdp/trusted-input';
import type { Download } from '../downloads';
import { type FramePath, type FrameTree, topFrameOf } from '../frames';
import { hookClipboardIn } from '../page-hooks';
import { type RunTab, type TabEvents, TabUnresponsive } from '../run-tab';
import type { RunTabs } from '../run-tabs';
import { blockedSiteMessage, isBlockedSite } from '../site-rules';
import { type Input, InputLost } from './input';
import { SyntheticInput } from './synthetic-input';

export interface ActorDeps {
  tabs: RunTabs;
  calls: FrameCalls;
  frames: FrameTree;
  options: BrowserOptions;
}

/** Without the debugger, a dialog shows only as a page that stops answering. */
const UNSEEN_DIALOG_MS = 6000;
const MAX_TOASTS = 4;
const FORM_TO_NEW_TAB =
  'a form that the page posted into this tab was stopped, and not sent; close the tab, and repeat the action with ask_approval';
const MISSED_DOWNLOAD =
  "a tab opened and closed at once, as it does for a download, which is not among the files; to have it there, use go_to_url with the link's address";
const PROMPT_REMARKS = {
  print: "the browser's print dialog opened, which only the user can answer",
  authentication: 'the browser asks for a user name and password, which only the user can give',
  dialog: 'the page stopped answering, probably behind a dialog that only the user can answer',
};

function downloadRemarks(downloads: Download[]): string[] {
  return downloads.flatMap(({ name, unkept }, at) => [
    ...(at > 0 ? [`also downloaded ${quote(name, 120)}`] : []),
    ...(unkept ? [`it went only to the user's downloads, and is not among the files: ${unkept}`] : []),
  ]);
}

/** One action from start to end: the tab that it is in, the frames that it watches, and its effects so far. */
export class TabAction {
  readonly startedAt = Date.now();
  /** Changes when the action leads to another tab. */
  tab: RunTab;
  /** The frames of `tab` that report their changes, starting with the one that is acted in. */
  watched: FrameAddress[] = [];
  /** `tab.loads.documents` when the page last settled. Undefined in a tab that the action has just entered. */
  settledDocuments: number | undefined;
  /** A load or request that the action caused outlasted the last wait. */
  stillLoading = false;
  /** Settling adds to it, and a handler may correct it afterwards. */
  effects: Effects = { changed: false, restructured: false };
  /** The handler's own remarks, which go before the page's. */
  readonly remarks: string[] = [];
  private findings: Findings = {};
  private readonly start: { tab: RunTab; url: string; documents: number; tabs: RunTab[] };
  private readonly leftBehind: { tab: RunTab; watched: FrameAddress[] }[] = [];

  constructor(
    readonly deps: ActorDeps,
    readonly signal: AbortSignal,
  ) {
    const tab = deps.tabs.current;
    this.tab = tab;
    this.start = { tab, url: tab.info.url, documents: tab.loads.documents, tabs: deps.tabs.all() };
    this.settledDocuments = tab.loads.documents;
    // Alerts and downloads from between actions are still worth reporting. The rest would be blamed on this action.
    tab.events = { alerts: tab.events.alerts, downloads: tab.events.downloads };
    tab.loads.abandoned = false;
    this.enter(tab);
  }

  get top(): FramePath {
    return topFrameOf(this.tab.id);
  }

  /** The action has started to replace the document, or has led to another tab. */
  get hasLeftPage(): boolean {
    const { tab, documents } = this.start;
    return this.deps.tabs.current !== tab || tab.loads.documents !== documents || tab.loads.top !== undefined;
  }

  /** The action is still in its first tab, which has a new document or a new URL. */
  get hasNavigated(): boolean {
    const { tab, url, documents } = this.start;
    return this.tab === tab && (tab.loads.documents !== documents || tab.info.url !== url);
  }

  /** Trusted input while the debugger is attached, and synthetic input when it is not. */
  get input(): Input {
    const input = this.tab.cdp.attached ? new TrustedInput(this.tab, this.signal) : this.syntheticInput;
    this.deps.tabs.noteInputMode(input.mode, this.tab.cdp.policyRefusal);
    return input;
  }

  get syntheticInput(): Input {
    return new SyntheticInput(this.call, this.deps.calls);
  }

  /** Calls into a frame, which is watched from then on. Throws `TabUnresponsive` rather than wait behind a dialog. */
  readonly call: FrameCalls['call'] = async (frame, method, args, options) => {
    const { tab, signal } = this;
    this.watch(frame);
    const timeoutMs = tab.cdp.attached ? undefined : UNSEEN_DIALOG_MS;
    const reply = await tab.whileResponsive(
      this.deps.calls.call(frame, method, args, { signal, timeoutMs, ...options }),
    );
    if (reply.ok || reply.error.code !== 'timeout' || tab.cdp.attached) return reply;
    tab.handToUser('dialog');
    throw new TabUnresponsive();
  };

  /** Sends input to a frame. If the debugger is lost meanwhile, sends it again only if none of it arrived. */
  async sendOnce<Value>(frame: FrameAddress, send: (input: Input) => Promise<Value>): Promise<Value | undefined> {
    await hookClipboardIn(this.tab, frame, this.signal);
    const sentAt = Date.now();
    try {
      return await send(this.input);
    } catch (error) {
      if (!(error instanceof InputLost)) throw error;
      const arrived = await this.call(frame, 'sawInputSince', [sentAt], { inject: false });
      return arrived.ok && !arrived.value ? send(this.input) : undefined;
    }
  }

  locate(index: number): Promise<Result<FramePath>> {
    return this.tab.whileResponsive(this.deps.frames.locate(index, this.tab.id, this.signal));
  }

  async enterFrame(parent: FramePath, child: ChildFrame): Promise<Result<FramePath>> {
    const frame = await this.deps.frames.childOf(parent, child, this.signal);
    return frame
      ? ok(frame)
      : failure('blocked', "That lies in a frame that cannot be operated, or that the user's site rules forbid");
  }

  /** Checks a URL against the site rules, before it is opened. */
  checkSite(url: string | undefined): Result<void> {
    return url && isBlockedSite(url, this.deps.options) ? blocked('site', blockedSiteMessage(url)) : ok(undefined);
  }

  /** Names the frame that is acted in, whose report gives the field's value. */
  actIn(frame: FrameAddress): void {
    this.watched = [frame, ...this.watched.filter(({ frameId }) => frameId !== frame.frameId)];
  }

  /** Goes on in the run's current tab, if that has changed. */
  async followTab(): Promise<void> {
    const next = this.deps.tabs.current;
    if (next === this.tab) return;
    this.leftBehind.push({ tab: this.tab, watched: this.watched });
    [this.tab, this.watched, this.settledDocuments] = [next, [], undefined];
    this.enter(next);
    await next.hold();
  }

  /** Adds what the frames report to the effects. */
  recordChanges({ changed, restructured, toasts, value, download, remark, findings }: Changes): void {
    const { effects } = this;
    effects.changed ||= changed;
    effects.restructured ||= restructured;
    effects.toasts = [...new Set([...(effects.toasts ?? []), ...toasts])];
    effects.value = value ?? effects.value;
    effects.download = download || effects.download;
    effects.remark = remark;
    this.findings = { ...findings, copied: findings.copied ?? this.findings.copied };
  }

  /** Adds where the action has led to the effects: a new URL, or another tab. */
  recordLocation(): void {
    const { effects, tab, start, hasNavigated } = this;
    const otherTab = tab === start.tab ? undefined : { id: tab.id, url: tab.info.url };
    effects.changed ||= hasNavigated || otherTab !== undefined;
    effects.restructured ||= otherTab !== undefined;
    effects.navigatedTo = hasNavigated ? tab.info.url : undefined;
    effects.loadError = hasNavigated ? tab.loads.error : undefined;
    effects.openedTab = start.tab.closed || start.tabs.includes(tab) ? undefined : otherTab;
    effects.returnedToTab = start.tab.closed ? otherTab : undefined;
    effects.switchedToTab = effects.openedTab || effects.returnedToTab ? undefined : otherTab;
  }

  /** The effects, with what Chrome reported meanwhile. Fails if the action only tried to reach a blocked site. */
  result(): Result<Effects> {
    const { effects, tab } = this;
    const events = [...this.leftBehind, this].map((visit) => visit.tab.takeEvents());
    const find = <Key extends keyof TabEvents>(key: Key): TabEvents[Key] | undefined =>
      events.find((some) => some[key])?.[key];
    const [blockedUrl, prompt] = [find('blockedUrl'), find('prompt')];
    const downloads = events.flatMap((some) => some.downloads);
    const download = downloads[0]?.name ?? effects.download;
    if (blockedUrl && !this.hasNavigated)
      return blocked('site', `That leads elsewhere. ${blockedSiteMessage(blockedUrl)}`);
    const alerts = events.flatMap((some) => some.alerts);
    const alert = tab.dialog ? undefined : alerts.pop();
    const toasts = [...alerts, ...(effects.toasts ?? [])].slice(-MAX_TOASTS);
    const cameBack = tab === this.start.tab && this.leftBehind.length > 0;
    const remarks = [
      ...this.remarks,
      effects.remark,
      prompt && PROMPT_REMARKS[prompt],
      blockedUrl && blockedSiteMessage(blockedUrl),
      effects.loadError && `the page did not load (${effects.loadError})`,
      effects.openedTab &&
        this.deps.options.requests.guardsNewTabs() &&
        tab.loads.error?.endsWith('BLOCKED_BY_CLIENT') &&
        FORM_TO_NEW_TAB,
      find('fileChooser') && 'it asks for a file; use upload_file with this index',
      ...downloadRemarks(downloads),
      download && downloads.length === 0 && 'it is not among the files yet, and may never be',
      cameBack && !download && MISSED_DOWNLOAD,
      this.stillLoading && 'the page is still loading',
    ];
    const requests = this.requests();
    return ok({
      ...effects,
      ...this.findingsToTell(),
      ...(effects.loadError && { pageStatus: tab.requestLog.errorStatusOf(tab.info.url) }),
      requests: requests.length > 0 ? requests : undefined,
      download,
      dialog: tab.dialog ?? (alert === undefined ? undefined : { kind: 'alert', message: alert }),
      toasts: toasts.length > 0 ? toasts : undefined,
      stillLoading: this.stillLoading || undefined,
      remark: remarks.filter(Boolean).join('; ') || undefined,
    });
  }

  /** An action that fails midway may have done harm already, which the model must hear of. */
  failedWith(why: Failure): Result<never> {
    const { removed } = this.findingsToTell();
    const writes = this.requests().filter(isWrite);
    const pageStatus = this.tab.requestLog.errorStatusOf(this.tab.info.url);
    const done = [
      pageStatus && `the page answered ${pageStatus}`,
      removed && describeRemoved(removed),
      ...writes.map(({ method, status }) => `a ${method} request was sent${status ? ` and answered ${status}` : ''}`),
    ].filter(Boolean);
    return fail(done.length > 0 ? { ...why, message: `${why.message} (meanwhile ${done.join('; ')})` } : why);
  }

  /** Stops watching, except in frames behind an open dialog, which report once it is answered. */
  end(): void {
    for (const { tab, watched } of [...this.leftBehind, this]) {
      tab.requests.endAction();
      tab.requestLog.endAction();
      tab.screencast.release();
      // Frees the promises that wait for the tab's next event, which on a quiet page may never come.
      tab.wake();
      if (tab.dialog) tab.watchedBehindDialog = watched;
      if (tab.dialog || tab.closed) continue;
      for (const frame of watched) void this.deps.calls.call(frame, 'endAction', [], { inject: false });
    }
  }

  private enter(tab: RunTab): void {
    tab.requests.beginAction(this.startedAt);
    if (this.leftBehind.every((visit) => visit.tab !== tab)) tab.requestLog.beginAction();
    void tab.screencast.acquire();
  }

  private requests(): PageRequest[] {
    const tabs = new Set([...this.leftBehind, this].map(({ tab }) => tab));
    return [...tabs].flatMap(({ requestLog, info }) => requestLog.list(info.url));
  }

  /** Another page has other content and values, which is no news. A tab that was only switched to has no news at all. */
  private findingsToTell(): Findings {
    const { findings, effects, start, tab } = this;
    const { copied, errors, opened, focus } = findings;
    if (effects.switchedToTab || effects.returnedToTab) return { copied };
    const isSamePage = tab === start.tab && pageOf(tab.info.url) === pageOf(start.url);
    return isSamePage ? findings : { copied, errors, opened, focus, pageStatus: findings.pageStatus };
  }

  private watch(frame: FrameAddress): void {
    const isNew = this.watched.every(({ frameId }) => frameId !== frame.frameId);
    if (isNew && frame.tabId === this.tab.id) this.watched.push(frame);
  }
}
