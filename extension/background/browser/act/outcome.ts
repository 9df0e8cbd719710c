import type { Effects } from '../../../../src/page/effects';
import type { Changes } from '../../../../src/page/frame-acting';
import type { RunTab, TabNews } from '../run-tab';
import { Action, type ActorDeps, forbidden, Interruption, Refusal } from './action';
import { settle } from './settle';
import { type Expectation, NO_CHANGES } from './settling';

const PROMPT_REMARKS = {
  print: "the browser's print dialog opened, which only the user can answer",
  authentication: 'the browser asks for a user name and password, which only the user can give',
  dialog: 'the page stopped answering, probably behind a dialog that only the user can answer',
};
const MAX_TOASTS = 4;

/** An action together with what it caused, across the tabs that it leads to. */
export class Outcome {
  /** The action in the tab that the run is in now. */
  action: Action;
  /** Overrides and additions from the action itself. */
  readonly facts: Partial<Effects> = {};
  private readonly origin: { tab: RunTab; url: string; documents: number };
  private readonly visited: Action[];
  private documentsSeen: number;
  private seen: Pick<Changes, 'changed' | 'restructured' | 'toasts' | 'value' | 'remark' | 'download'> = NO_CHANGES;
  private stillLoading = false;

  constructor(deps: ActorDeps, signal: AbortSignal) {
    const tab = deps.tabs.current;
    this.origin = { tab, url: tab.info.url, documents: tab.loads.documents };
    this.documentsSeen = tab.loads.documents;
    this.action = new Action(deps, tab, signal);
    this.visited = [this.action];
    // Alerts and downloads from between actions are still news. The rest would be blamed on this action.
    tab.news = { alerts: tab.news.alerts, download: tab.news.download };
    tab.loads.abandoned = false;
    tab.requests.beginAction(Date.now());
  }

  /** The action has replaced the document, or led to another tab. */
  get hasMovedOn(): boolean {
    const { tab, documents } = this.origin;
    return this.action.deps.tabs.current !== tab || tab.loads.documents !== documents || tab.loads.top !== undefined;
  }

  /** Waits for what has been done so far to take effect, following the run into a tab that opens or takes over. */
  async settle(expectation: Expectation): Promise<Changes> {
    for (;;) {
      await this.follow();
      const { action } = this;
      const { tabs } = action.deps;
      try {
        const settled = await settle(action, expectation, this.documentsSeen, (changes) => this.note(changes));
        this.documentsSeen = action.tab.loads.documents;
        this.stillLoading = settled.stillLoading;
        if (tabs.current === action.tab) return settled.changes;
      } catch (error) {
        if (!(error instanceof Interruption) || tabs.current === action.tab) throw error;
      }
    }
  }

  /** Goes on in the run's current tab, if that has changed. */
  async follow(): Promise<void> {
    const { deps, signal, tab } = this.action;
    if (deps.tabs.current === tab) return;
    const next = deps.tabs.current;
    next.requests.beginAction(this.action.startedAt);
    this.action = new Action(deps, next, signal);
    this.visited.push(this.action);
    this.documentsSeen = -1;
    await next.hold();
  }

  forgetChanges(): void {
    this.seen = NO_CHANGES;
  }

  /** Frames behind an open dialog go on watching, for when it is answered. */
  end(): void {
    for (const { tab, watched, deps } of this.visited) {
      tab.requests.endAction();
      // On a quiet page, every race against the next event would otherwise be kept for good.
      tab.wake();
      if (tab.dialog) tab.watchedBehindDialog = watched;
      if (tab.dialog || tab.closed) continue;
      for (const frame of watched) void deps.calls.call(frame, 'endAction', [], { inject: false });
    }
  }

  /** Throws a refusal if all that the action did was to try for a blocked site. */
  effects(): Effects {
    const { tab: now } = this.action;
    const { tab: first, url, documents } = this.origin;
    const news: TabNews[] = [...new Set(this.visited.map(({ tab }) => tab))].map((tab) => tab.takeNews());
    const find = <Key extends keyof TabNews>(key: Key): TabNews[Key] | undefined => news.find((one) => one[key])?.[key];
    const [blockedUrl, prompt] = [find('blockedUrl'), find('prompt')];
    const navigated = now === first && (now.loads.documents !== documents || now.info.url !== url);
    if (blockedUrl && !navigated) throw new Refusal('blocked', `That leads elsewhere. ${forbidden(blockedUrl)}`);
    const alerts = news.flatMap((one) => one.alerts);
    const alert = now.dialog ? undefined : alerts.pop();
    const there = { id: now.id, url: now.info.url };
    const remarks = [
      this.facts.remark,
      this.seen.remark,
      prompt && PROMPT_REMARKS[prompt],
      blockedUrl && forbidden(blockedUrl),
      navigated && now.loads.failure && `the page did not load (${now.loads.failure})`,
      find('fileChooser') && 'it asks for a file; use upload_file with this index',
      now === first &&
        this.visited.length > 1 &&
        !find('download') &&
        'a tab opened and closed at once, as it does for a download',
      this.stillLoading && 'the page is still loading',
    ].filter(Boolean);
    const toasts = [...alerts, ...this.seen.toasts].slice(-MAX_TOASTS);
    return {
      changed: this.seen.changed || navigated || now !== first,
      restructured: this.seen.restructured || now !== first,
      navigatedTo: navigated ? now.info.url : undefined,
      openedTab: now !== first && !first.closed ? there : undefined,
      returnedToTab: now !== first && first.closed ? there : undefined,
      download: find('download') ?? (this.seen.download || undefined),
      dialog: now.dialog ?? (alert === undefined ? undefined : { kind: 'alert', message: alert }),
      toasts: toasts.length > 0 ? toasts : undefined,
      value: this.seen.value,
      loadError: navigated ? now.loads.failure : undefined,
      ...this.facts,
      remark: remarks.join('; ') || undefined,
    };
  }

  private note({ changed, restructured, toasts, value, remark, download }: Changes): void {
    const { seen } = this;
    this.seen = {
      changed: seen.changed || changed,
      restructured: seen.restructured || restructured,
      toasts: [...new Set([...seen.toasts, ...toasts])],
      value: value ?? seen.value,
      remark,
      download: download ?? seen.download,
    };
  }
}
