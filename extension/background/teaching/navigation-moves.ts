import type { ActionCall } from '../../../src/actions/action';
import { goBack } from '../../../src/actions/go-back';
import { goToUrl } from '../../../src/actions/go-to-url';
import { reload } from '../../../src/actions/reload';
import { notice } from '../../../src/notice';
import { isWebUrl } from '../../../src/url';
import type { RunTab } from '../browser/run-tab';
import type { RunTabs } from '../browser/run-tabs';
import { type Commit, isFromAddressBar } from '../browser/tab-loads';
import type { MoveLog } from './move-log';
import { mayVisit } from './watched-browser';

/** A page's own `history.back()` comes at most this long after the click that caused it. */
const OWN_HISTORY_MS = 1000;

interface Journey {
  /** The addresses that lead up to the present one, as far as the recording has seen them. */
  trail: string[];
  /** What the latest load asked for, before any redirect. */
  requested?: { url: string; at: number };
  reloadsItself?: boolean;
}

/** Takes down the navigations that a person makes with the browser's own controls. */
export class NavigationMoves {
  readonly #journeys = new Map<number, Journey>();

  constructor(
    private readonly log: MoveLog,
    private readonly tabs: RunTabs,
  ) {}

  noteTab({ id, info }: RunTab): void {
    this.#journeyOf(id).trail = [info.url];
  }

  noteRequest(tabId: number, url: string): void {
    this.#journeyOf(tabId).requested = { url, at: Date.now() };
  }

  noteOwnReload(tabId: number): void {
    this.#journeyOf(tabId).reloadsItself = true;
  }

  requestedUrl({ tabId, url, transitionQualifiers }: Commit): string {
    const requested = this.#journeyOf(tabId).requested?.url;
    return requested && transitionQualifiers.includes('server_redirect') ? requested : url;
  }

  /** Call it before the tab itself learns of the commit. */
  noteCommit(tab: RunTab, commit: Commit, sameDocument: boolean): void {
    const journey = this.#journeyOf(tab.id);
    const { url, transitionQualifiers } = commit;
    const from = journey.trail.at(-1) ?? '';
    if (sameDocument && url === from) return;
    const isTraversal = transitionQualifiers.includes('forward_back');
    const isBack = isTraversal && journey.trail.at(-2) === url;
    const call = sameDocument && !isTraversal ? undefined : this.#callFor(commit, from, isBack, sameDocument);
    if (isBack) journey.trail.pop();
    else if (url !== from) journey.trail.push(url);
    if (!sameDocument) Object.assign(journey, { requested: undefined, reloadsItself: false });
    const isBlocked = isWebUrl(url) && !mayVisit(url);
    // A move that is still watched and has led to a blocked site becomes a gap itself.
    if (!call && (!isBlocked || this.log.open)) return;
    // Chrome may have told the tab its new address already, which is no effect of the move before.
    tab.info.url = from;
    this.log.cut();
    if (call && !isBlocked && isWebUrl(url)) {
      this.tabs.setCurrent(tab);
      this.log.follow(this.log.add(tab.id, { kind: 'call', call }));
    } else this.log.addGap(notice(isBlocked ? 'teach_gap_blocked' : 'teach_gap_browser_page'));
    tab.info.url = url;
  }

  /** Undefined if the page navigated by itself, or on a gesture. */
  #callFor(commit: Commit, from: string, isBack: boolean, sameDocument: boolean): ActionCall | undefined {
    const { tabId, url, transitionType, transitionQualifiers } = commit;
    const go = goToUrl.call({ url: this.requestedUrl(commit) });
    const { open } = this.log;
    const isOpenedTab = open !== undefined && open.move.tabId !== tabId;
    // Nothing is recorded there, so a replay can only go straight to where the person came out.
    if (!mayVisit(from) || (!isWebUrl(from) && !isOpenedTab && isWebUrl(url))) return go;
    const journey = this.#journeyOf(tabId);
    if (transitionQualifiers.includes('forward_back')) {
      const askedAt = (!sameDocument && journey.requested?.at) || Date.now();
      const { action } = open?.watch ?? {};
      const isGesture = /^(click|keys)$/.test(open?.move.what?.kind ?? '');
      if (action && isGesture && !action.hasNavigated && askedAt - action.startedAt < OWN_HISTORY_MS) return undefined;
      return isBack ? goBack.call({}) : go;
    }
    if (transitionType === 'reload') return journey.reloadsItself ? undefined : reload.call({});
    return isFromAddressBar(commit) ? go : undefined;
  }

  #journeyOf(tabId: number): Journey {
    const journey = this.#journeys.get(tabId) ?? { trail: [] };
    this.#journeys.set(tabId, journey);
    return journey;
  }
}
