import type { Changes } from '../../page/frame-acting';
import { animationsIn, changesContent } from '../actionability/animations';
import { isOwnNode } from '../highlights';
import { nextFrame, TimerProbe } from '../rendering';
import { knownShadowRoots } from '../shadow-roots';
import { textOf } from '../text-of';
import { contains, matches, parentOf, queryAll, rootOf } from '../tree';
import { isEditable } from '../visibility';
import { Structure } from './structure';
import { isInLiveRegion, isWaitingSign, Toasts } from './toasts';

export type Observed = Omit<Changes, 'missed' | 'garbled'>;

const UNSEEN = 'head,script,style,template';
/** A node that keeps changing between actions for longer than an animation lasts, with no longer gap, changes by itself. */
const RESTLESS = { forMs: 700, gapMs: 2500 };
/** A script animates by rewriting an inline style at least this often. */
const SCRIPTED_FRAME_MS = 100;
const MAX_TRACKED = 200;

/** One action's view of a frame. */
interface Watch {
  actedOn: Element | undefined;
  loaded: boolean;
  structure: Structure;
  timers: TimerProbe;
  oldAnimations: Set<Animation>;
  touched: Set<Element>;
  changedAt: number | undefined;
  /** When each element's inline style was first and last rewritten. */
  restyled: Map<Element, [number, number]>;
  contentChanges: number;
  answered: boolean;
  reported: boolean;
  download?: string;
}

/** Sees what an action does to a frame. Between actions it learns what the page does unprompted. */
export class EffectWatcher {
  /** `appeared`, as of the last report. */
  lastAppeared: Element[] = [];
  #watch: Watch | undefined;
  #toasts = new Toasts();
  #unprompted = new WeakMap<Node, { since: number; at: number }>();
  #observed = new WeakSet<Node>();
  #observer = new MutationObserver((records) => this.#take(records));
  #listening: AbortController | undefined;

  /** The elements that the action added or revealed. */
  appeared(): Element[] {
    return this.#watch ? [...this.#watch.structure.added(), ...this.#watch.structure.revealed()] : [];
  }

  /** Goes on with the watch that is under way, unless it has been reported on. */
  begin(actedOn?: Element, loaded = false): void {
    if (this.#watch && !this.#watch.reported) return;
    this.#take(this.#observer.takeRecords());
    const roots = new Set([document, rootOf(actedOn ?? document), ...knownShadowRoots()]);
    for (const root of roots) this.observe(root);
    if (!this.#watch) this.#toasts.keepMissed();
    this.#watch = {
      actedOn,
      loaded,
      structure: new Structure(loaded ? [] : roots),
      timers: new TimerProbe(),
      oldAnimations: new Set(loaded ? [] : animationsIn([])),
      touched: new Set(),
      changedAt: undefined,
      restyled: new Map(),
      contentChanges: 0,
      answered: false,
      reported: false,
    };
  }

  end(): void {
    if (this.#watch) this.#toasts.clear();
    this.#watch = undefined;
    this.lastAppeared = [];
  }

  stop(): void {
    this.end();
    this.#observer.disconnect();
    this.#listening?.abort();
    this.#listening = undefined;
    this.#observed = new WeakSet();
  }

  async report(): Promise<Observed | undefined> {
    const askedAt = performance.now();
    await nextFrame();
    const watch = this.#watch;
    if (!watch) return undefined;
    watch.reported = true;
    const { changedAt, actedOn } = watch;
    const revealed = watch.structure.revealed();
    const appeared = [...watch.structure.added(), ...revealed];
    this.lastAppeared = appeared;
    const animations = animationsIn([...watch.touched].map(rootOf));
    return {
      changed: changedAt !== undefined || revealed.length > 0,
      contentChanges: watch.contentChanges + revealed.length,
      answered: watch.answered,
      download: watch.download,
      restructured: watch.structure.isChangedBy(appeared),
      toasts: this.#toasts.list(!watch.loaded && !(actedOn && isEditable(actedOn))),
      quietMs: (changedAt ?? 0) > askedAt ? 0 : performance.now() - (changedAt ?? 0),
      timersSet: watch.timers.pageSetTimers,
      animating: animations.some((one) => !watch.oldAnimations.has(one) && changesContent(one, actedOn)),
      sliding: [...watch.restyled].some(
        ([element, [first, last]]) =>
          askedAt - last < SCRIPTED_FRAME_MS &&
          (last > first || (watch.timers.pageSetTimers && appeared.some((one) => contains(element, one)))),
      ),
      busy: [...appeared, ...watch.touched].slice(0, MAX_TRACKED).some(isWaitingSign) || (watch.loaded && isUnbuilt()),
    };
  }

  observe(root: Document | ShadowRoot): void {
    if (this.#observed.has(root)) return;
    this.#observed.add(root);
    this.#observer.observe(root, {
      subtree: true,
      childList: true,
      characterData: true,
      attributes: true,
      attributeOldValue: true,
    });
    this.#listening ??= new AbortController();
    const options = { capture: true, passive: true, signal: this.#listening.signal };
    for (const type of ['input', 'change', 'toggle', 'scroll', 'focusin']) {
      root.addEventListener(type, (event) => this.#hear(event), options);
    }
    if (root !== document) return;
    const hearDownload = ({ downloadRequest }: NavigateEvent): void => {
      if (this.#watch && downloadRequest !== null) this.#watch.download = downloadRequest;
    };
    navigation.addEventListener('navigate', hearDownload, options);
  }

  #hear({ type, target }: Event): void {
    const watch = this.#watch;
    if (!watch || (type === 'focusin' && !(target instanceof Element && isEditable(target)))) return;
    watch.changedAt = performance.now();
    watch.answered ||= type !== 'scroll';
  }

  #take(records: MutationRecord[]): void {
    const now = performance.now();
    for (const record of records) {
      const { target, attributeName, oldValue } = record;
      const element =
        target instanceof Element ? target : target instanceof ShadowRoot ? target.host : parentOf(target);
      if (!element || (attributeName && Element.prototype.getAttribute.call(element, attributeName) === oldValue))
        continue;
      if ([target, ...record.addedNodes, ...record.removedNodes].some(isOwnNode)) continue;
      const past = this.#unprompted.get(element);
      const lately = past && now - past.at < RESTLESS.gapMs ? past : undefined;
      const restless = lately !== undefined && lately.at - lately.since > RESTLESS.forMs;
      if (!this.#watch) this.#unprompted.set(element, { since: lately?.since ?? now, at: now });
      // An action's own portal or toast goes into the body, whatever else does.
      if (!restless || (this.#watch && element === document.body && !attributeName)) this.#record(record, element, now);
    }
  }

  #record({ type, attributeName, addedNodes, removedNodes }: MutationRecord, element: Element, now: number): void {
    const watch = this.#watch;
    const isSeen = (node: Node): boolean => !(node instanceof Element && matches(node, UNSEEN));
    const nodes = [...addedNodes, ...removedNodes];
    if (matches(element, UNSEEN) || (type === 'childList' && !nodes.some(isSeen))) return;
    // Between actions only messages matter, and a loading page must not pay for the search.
    if (!watch && element !== document.body && !isInLiveRegion(element)) return;
    const added = [...addedNodes].filter((node) => node instanceof Element);
    if (!watch || Math.max(watch.touched.size, watch.contentChanges) < MAX_TRACKED) {
      for (const holder of added.length > 0 ? added.slice(0, 3) : [element]) {
        if (type !== 'childList' || addedNodes.length > 0) this.#toasts.note(holder, type !== 'attributes');
      }
      watch?.touched.add(element);
    }
    if (!watch) return;
    watch.changedAt = now;
    const { actedOn, restyled } = watch;
    if (attributeName === 'style' && element !== actedOn && restyled.size < MAX_TRACKED)
      restyled.set(element, [restyled.get(element)?.[0] ?? now, now]);
    if (type === 'attributes') return;
    watch.contentChanges++;
    // An editor redraws its own text as it is typed.
    if (actedOn && isEditable(actedOn) && contains(actedOn, element)) return;
    watch.structure.note(
      added,
      [...removedNodes].filter((node) => node instanceof Element),
    );
  }
}

/** An app's empty shell, or a page that says only that it is loading. */
function isUnbuilt(): boolean {
  const { body } = document;
  if (!body || document.scripts.length === 0) return false;
  if (isWaitingSign(body)) return true;
  return !textOf(body, 1) && queryAll(body, 'img,svg,canvas,video,iframe,frame,embed,input,button').length === 0;
}
