import { type ActionCall, isCallOf, type TargetedCall } from '../../actions/action';
import { closeTab } from '../../actions/close-tab';
import { openTab } from '../../actions/open-tab';
import { switchTab } from '../../actions/switch-tab';
import { type Notice, notice } from '../../notice';
import { type Effects, urlAfter } from '../../page/effects';
import { destinationOf } from '../../page/element-kind';
import { type PolicySettings, policyOf } from '../../policy/policy';
import { createVault } from '../../policy/secrets';
import { isWebUrl } from '../../url';
import { callsFor } from './calls';
import type { Demonstration, Move, SeenPage } from './demonstration';
import { Passwords } from './passwords';
import { tidy } from './tidy';

interface TaughtStep extends TargetedCall {
  pages: SeenPage[];
  effects: Effects;
  /** The tabs once it is done. */
  tabs: { tabIds: number[]; currentTabId: number };
}

/** A demonstration in terms of actions. Only `passwords` holds the value of a secret. */
export interface Lesson {
  steps: TaughtStep[];
  /** What was done and is no step, each with the number of steps before it. */
  gaps: { after: number; notice: Notice }[];
  /** What was read after the last step. */
  pages: SeenPage[];
  passwords: Passwords;
}

const BLOCKED_GAP = { kind: 'gap', notice: notice('teach_gap_blocked') } as const;

/** A move on a blocked site, or one that leads there, keeps nothing of it. */
export function withoutBlocked(move: Move, mayVisit: (url: string) => boolean): Move {
  const { what, tabId, target, effects } = move;
  const addresses = [
    target?.frameUrl,
    target && destinationOf(target),
    target?.form?.submits ? target.form.action : undefined,
    urlAfter(effects),
    what?.kind === 'visit' ? what.url : what?.kind === 'call' ? what.call.params.url : undefined,
  ];
  const pages = move.pages.filter(({ url }) => mayVisit(url));
  const isBlocked = addresses.some((url) => typeof url === 'string' && isWebUrl(url) && !mayVisit(url));
  return isBlocked ? { what: BLOCKED_GAP, tabId, pages, effects: { changed: false } } : { ...move, pages };
}

/** Follows the tabs as a replay will, so that it is told to change tabs wherever the person did. */
class Translation {
  readonly steps: TaughtStep[] = [];
  readonly gaps: Lesson['gaps'] = [];
  /** Read, and not yet given to a step. */
  pages: SeenPage[] = [];
  #tabs: TaughtStep['tabs'];

  constructor(tabId: number) {
    this.#tabs = { tabIds: [tabId], currentTabId: tabId };
  }

  add(move: Move, passwords: Passwords): void {
    const { what, tabId, target, effects } = move;
    const { tabIds } = this.#tabs;
    this.pages.push(...move.pages);
    if (!what) return;
    if (what.kind === 'gap') this.#addGap(what.notice);
    else if (what.kind === 'visit') this.#turnTo(tabId, what.url, effects);
    else if (move.askedForFile) this.#addGap(notice('teach_gap_file'));
    else if (what.kind !== 'call') {
      const calls = callsFor(what, target, passwords);
      if (calls.ok) this.#addCalls(move, calls.value);
      else this.#addGap(calls.error);
    } else if (!isCallOf(closeTab, what.call)) this.#addCalls(move, [what.call]);
    else if (tabIds.length > 1 && tabIds.includes(tabId)) this.#addStep({ call: what.call }, effects, tabId);
  }

  #addCalls({ what, tabId, target, effects }: Move, calls: ActionCall[]): void {
    this.#turnTo(tabId, this.pages.findLast(({ id }) => id === tabId)?.url ?? '');
    const onto = what?.kind === 'drag' ? what.onto : undefined;
    for (const call of calls) {
      const own = call === calls.at(-1) ? effects : { changed: true };
      this.#addStep({ call, target, onto }, own, own.returnedToTab && tabId);
    }
  }

  #addGap(gap: Notice): void {
    const entry = { after: this.steps.length, notice: gap };
    if (JSON.stringify(entry) !== JSON.stringify(this.gaps.at(-1))) this.gaps.push(entry);
  }

  #turnTo(id: number, url: string, seen?: Effects): void {
    const { tabIds, currentTabId } = this.#tabs;
    const isKnown = tabIds.includes(id);
    if (id === currentTabId || !(isKnown || isWebUrl(url))) return;
    const call: ActionCall = isKnown ? switchTab.call({ page_id: id }) : openTab.call({ url });
    const tab = seen?.openedTab ?? { id, url };
    const there = this.pages.filter((page) => page.id === id);
    this.pages = this.pages.filter((page) => page.id !== id);
    this.#addStep({ call }, { changed: true, restructured: true, [isKnown ? 'switchedToTab' : 'openedTab']: tab });
    this.pages = there;
  }

  #addStep(targeted: TargetedCall, effects: Effects, closed?: number): void {
    const { openedTab, switchedToTab, returnedToTab } = effects;
    const tabIds = [...new Set([...this.#tabs.tabIds, openedTab?.id ?? []].flat())].filter((id) => id !== closed);
    const currentTabId = (openedTab ?? switchedToTab ?? returnedToTab)?.id ?? this.#tabs.currentTabId;
    this.#tabs = { tabIds, currentTabId };
    this.steps.push({ ...targeted, effects, pages: this.pages.splice(0), tabs: this.#tabs });
  }
}

export function translate(demonstration: Demonstration, settings: PolicySettings): Lesson {
  const { mayVisit } = policyOf(settings).sites;
  const passwords = new Passwords(settings.secrets);
  const translation = new Translation(demonstration.tabId);
  const { moves, pages } = tidy(demonstration.moves.map((move) => withoutBlocked(move, mayVisit)));
  for (const move of moves) translation.add(move, passwords);
  const { steps, gaps } = translation;
  const last = [...translation.pages, ...pages, ...demonstration.pages.filter(({ url }) => mayVisit(url))];
  const { redactDeep } = createVault(passwords.secrets, settings.alteredSecrets);
  // A password may equal one of our own words, such as an action's name.
  const hidden = steps.map(({ call, ...step }) => ({
    ...redactDeep(step),
    call: { ...call, params: redactDeep(call.params) },
  }));
  const hiddenGaps = gaps.map((gap) => ({ ...gap, notice: notice(gap.notice.code, redactDeep(gap.notice.params)) }));
  return { steps: hidden, gaps: hiddenGaps, pages: redactDeep(last), passwords };
}
