import type { ActionCall } from '../../../src/actions/action';
import { goBack } from '../../../src/actions/go-back';
import { goToUrl } from '../../../src/actions/go-to-url';
import { reload } from '../../../src/actions/reload';
import { notice } from '../../../src/notice';
import type { Move } from '../../../src/routines/teaching/demonstration';
import { isWebUrl } from '../../../src/url';
import type { RunTab } from '../browser/run-tab';
import { ANNOUNCED_HISTORY_MS, type RunTabs } from '../browser/run-tabs';
import { type Commit, isFromAddressBar } from '../browser/tab-loads';
import type { MoveLog } from './move-log';
import { mayVisit } from './watched-browser';

interface Journey {
  /** The addresses that lead up to the present one, as far as the recording has seen them. */
  trail: string[];
  /** What the latest load asked for, before any redirect. */
  requested?: string;
  reloadsItself?: boolean;
  /** The recorder has yet to arrive in the top document. */
  unheard?: boolean;
}

/** Takes down the navigations that a person makes with the browser's own controls. */
export class NavigationMoves {
  readonly #journeys = new Map<number, Journey>();
  readonly #hasNavigated = new WeakSet<Move>();

  constructor(
    private readonly log: MoveLog,
    private readonly tabs: RunTabs,
  ) {}

  noteTab({ id, info }: RunTab): void {
    this.#journeyOf(id).trail = [info.url];
  }

  noteRequest(tabId: number, url: string): void {
    this.#journeyOf(tabId).requested = url;
  }

  noteListening(tabId: number): void {
    this.#journeyOf(tabId).unheard = false;
  }

  noteOwnReload(tabId: number): void {
    this.#journeyOf(tabId).reloadsItself = true;
  }

  requestedUrl({ tabId, url, transitionQualifiers }: Commit): string {
    const { requested } = this.#journeyOf(tabId);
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
    const { cause, open } = this.log;
    const goesBackItself = isTraversal && cause?.tabId === tab.id && !this.#hasNavigated.has(cause);
    const isAnnounced = isTraversal && Date.now() - tab.wentBackAt < ANNOUNCED_HISTORY_MS;
    if (isTraversal) tab.wentBackAt = 0;
    const isThePages = goesBackItself || isAnnounced || (sameDocument && !isTraversal);
    const call = isThePages ? undefined : this.#callFor(commit, from, isBack);
    if (cause) this.#hasNavigated.add(cause);
    if (goesBackItself && !open) this.#asAt(tab, from, url, () => this.log.follow(cause));
    const wasLeftByHand = !call && !sameDocument && !transitionQualifiers.includes('client_redirect');
    if (wasLeftByHand && journey.unheard && /^(link|form_submit)$/.test(commit.transitionType))
      this.log.addGap(notice('teach_gap_late'));
    if (isBack) journey.trail.pop();
    else if (url !== from) journey.trail.push(url);
    if (!sameDocument)
      Object.assign(journey, { requested: undefined, reloadsItself: false, unheard: isWebUrl(url) && mayVisit(url) });
    const isBlocked = isWebUrl(url) && !mayVisit(url);
    // A move that is still watched and has led to a blocked site becomes a gap itself.
    if (!call && (!isBlocked || this.log.open)) return;
    this.#asAt(tab, from, url, () => {
      this.log.cut();
      if (call && !isBlocked && isWebUrl(url)) {
        this.tabs.setCurrent(tab);
        this.log.addCall(tab.id, call);
      } else this.log.addGap(notice(isBlocked ? 'teach_gap_blocked' : 'teach_gap_browser_page'));
    });
  }

  /** Chrome may have told the tab its new address already, but a watch must end or begin on the old one. */
  #asAt({ info }: RunTab, from: string, to: string, change: () => void): void {
    info.url = from;
    change();
    info.url = to;
  }

  /** Undefined if the page navigated by itself, or on a gesture. */
  #callFor(commit: Commit, from: string, isBack: boolean): ActionCall | undefined {
    const { tabId, url, transitionType, transitionQualifiers } = commit;
    const go = goToUrl.call({ url: this.requestedUrl(commit) });
    // Nothing is recorded there, so a replay can only go straight to where the person came out.
    if (!mayVisit(from) || (from.startsWith('chrome') && isWebUrl(url))) return go;
    const journey = this.#journeyOf(tabId);
    if (transitionQualifiers.includes('forward_back')) {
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
