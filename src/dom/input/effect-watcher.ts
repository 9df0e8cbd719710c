import type { Changes } from '../../page/frame-acting';
import { animationsIn, changesContent } from '../actionability/animations';
import { isRedraw, type PageObserver, type Subscriber } from '../observer';
import { FrameProbe, nextFrame, TimerProbe } from '../rendering';
import { isEditable } from '../roles';
import { ROWS } from '../rows';
import { textOf } from '../text-of';
import { contains, matches, queryAll, rootOf } from '../tree';
import { FormErrors } from './form-errors';
import { openedBy, overlays } from './popups';
import { notePopups } from './removals';
import { Structure } from './structure';
import { isInLiveRegion, isWaitingSign, Toasts } from './toasts';

type Observed = Omit<Changes, 'missed' | 'garbled'>;

const NOT_CONTENT = 'head,script,style,template';
/** A script animates by rewriting an inline style at least this often. */
const SCRIPTED_FRAME_MS = 100;
const MAX_TRACKED = 200;

/** One action's view of a frame. */
interface Watch {
  actedOn: Element | undefined;
  loaded: boolean;
  structure: Structure;
  errors: FormErrors;
  timers: TimerProbe;
  frames: FrameProbe;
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

/** Records what an action does to a frame. Between actions it keeps only the messages that come and go. */
export class EffectWatcher implements Subscriber {
  /** `appeared`, as of the last report. */
  lastAppeared: Element[] = [];
  #watch: Watch | undefined;
  #toasts = new Toasts();

  constructor(private readonly observer: PageObserver) {}

  start(): void {
    this.observer.subscribe(this);
  }

  /** The elements that the action added or revealed. */
  appeared(): Element[] {
    return this.#watch ? [...this.#watch.structure.added(), ...this.#watch.structure.revealed()] : [];
  }

  /** Goes on with the watch that is under way, unless it has been reported on. */
  begin(actedOn?: Element, loaded = false): void {
    if (this.#watch && !this.#watch.reported) return;
    this.start();
    this.observer.beginAction();
    const root = rootOf(actedOn ?? document);
    if (root instanceof ShadowRoot) this.observer.observe(root);
    if (!this.#watch) this.#toasts.keepMissed();
    this.#watch = {
      actedOn,
      loaded,
      structure: new Structure(loaded ? [] : [document, ...this.observer.shadowRoots()]),
      errors: new FormErrors(loaded),
      timers: new TimerProbe(),
      frames: new FrameProbe(),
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
    this.observer.endAction();
  }

  stop(): void {
    this.end();
    this.observer.unsubscribe(this);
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
    const fresh = watch.loaded ? [] : watch.structure.withoutRedrawn(appeared);
    const opened = openedBy(fresh, actedOn);
    notePopups(opened === 'list' ? appeared : appeared.filter((one) => overlays(one) && !matches(one, ROWS)));
    return {
      findings: {
        opened,
        errors: watch.errors.list(fresh, actedOn),
        pageStatus: watch.loaded ? errorStatus() : undefined,
      },
      changed: changedAt !== undefined || revealed.length > 0,
      contentChanges: watch.contentChanges + revealed.length,
      answered: watch.answered,
      download: watch.download,
      restructured: watch.structure.isChangedBy(appeared),
      toasts: this.#toasts.list(!watch.loaded && !(actedOn && isEditable(actedOn))),
      quietMs: (changedAt ?? 0) > askedAt ? 0 : performance.now() - (changedAt ?? 0),
      timersSet: watch.timers.pageSetTimers,
      framesRequested: watch.frames.look(),
      animating: animations.some((one) => !watch.oldAnimations.has(one) && changesContent(one, actedOn)),
      sliding: [...watch.restyled].some(
        ([element, [first, last]]) =>
          askedAt - last < SCRIPTED_FRAME_MS &&
          (last > first || (watch.timers.pageSetTimers && appeared.some((one) => contains(element, one)))),
      ),
      busy: [...appeared, ...watch.touched].slice(0, MAX_TRACKED).some(isWaitingSign) || (watch.loaded && isUnbuilt()),
    };
  }

  onEvent(event: Event): void {
    const watch = this.#watch;
    const { type, target } = event;
    if (target instanceof Element && isRedraw(event)) this.#toasts.recheck(target);
    if (!watch) return;
    watch.errors.onEvent(event);
    if (event instanceof NavigateEvent) watch.download = event.downloadRequest ?? watch.download;
    const focusedField = type === 'focusin' && target instanceof Element && isEditable(target);
    const answered = focusedField || /^(input|change|toggle)$/.test(type);
    if (answered || type === 'scroll') watch.changedAt = performance.now();
    watch.answered ||= answered;
  }

  onMutation(record: MutationRecord, element: Element): void {
    const { type, attributeName, addedNodes, removedNodes } = record;
    const watch = this.#watch;
    // An action's own portal or toast goes into the body, whatever else does.
    if (this.observer.changesUnprompted(element) && !(watch && element === document.body && !attributeName)) return;
    if (attributeName) this.#toasts.recheck(element);
    const isContent = (node: Node): boolean => !(node instanceof Element && matches(node, NOT_CONTENT));
    const nodes = [...addedNodes, ...removedNodes];
    if (matches(element, NOT_CONTENT) || (type === 'childList' && !nodes.some(isContent))) return;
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
    const now = performance.now();
    watch.changedAt = now;
    watch.errors.onMutation(record, element);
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

function errorStatus(): number | undefined {
  const [load] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  return load && load.responseStatus >= 400 ? load.responseStatus : undefined;
}

/** An app's empty shell, or a page that says only that it is loading. */
function isUnbuilt(): boolean {
  const { body } = document;
  if (!body || document.scripts.length === 0) return false;
  if (isWaitingSign(body)) return true;
  return !textOf(body, 1) && queryAll(body, 'img,svg,canvas,video,iframe,frame,embed,input,button').length === 0;
}
