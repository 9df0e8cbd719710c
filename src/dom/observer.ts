import { isFrame } from './frame-links';
import { isOwnNode } from './highlights';
import { attributeOf, isConnected, parentOf } from './tree';

/** Gets the changes of a document and of its known shadow roots. */
export interface Subscriber {
  /** `element` is the one whose attributes, text or children changed. */
  onMutation(record: MutationRecord, element: Element): void;
  onEvent(event: Event): void;
  onShadowRoot?(root: ShadowRoot): void;
}

/** How one element has been changing. */
export interface Rhythm {
  /** The number of changes in a row. */
  beats: number;
  lastAt: number;
  /** The usual time between them. */
  gapMs: number;
  /** The number of actions that had begun at the last beat. */
  actions: number;
  /** The first and the last change of its latest streak between actions. */
  idle?: { from: number; to: number };
}

const MUTATIONS = { subtree: true, childList: true, characterData: true, attributes: true, attributeOldValue: true };
/** Changes that leave the DOM as it is. */
const EVENTS = ['load', 'transitionend', 'animationend', 'input', 'change', 'toggle', 'scroll', 'focusin', 'invalid'];

/** Changes closer together than this are one beat. */
const BEAT_MS = 40;
const RESTLESS_BEATS = 3;
const LONGEST_GAP_MS = 15_000;
/** A streak between actions counts once it has outlasted an animation, and ends with a longer gap than this. */
const IDLE_STREAK = { lastsMs: 700, gapMs: 2500 };

/**
 * An element is restless while it keeps changing by itself, as a clock or a ticker does: from its third beat in a row
 * until it has missed about three. This is when that ends, which is in the past for an element that is not restless.
 */
export function restlessUntil({ beats, lastAt, gapMs }: Rhythm): number {
  return beats >= RESTLESS_BEATS ? lastAt + gapMs * 3 + 300 : -Infinity;
}

/** Whether an event is a change in how an element looks: a frame has loaded, or an animation has ended. */
export function isRedraw({ type, target }: Event): boolean {
  return type === 'transitionend' || type === 'animationend' || (type === 'load' && isFrame(target as Element));
}

/** The one `MutationObserver` of a frame. It runs only while it has a subscriber. */
export class PageObserver {
  readonly #subscribers = new Set<Subscriber>();
  readonly #roots = new Set<ShadowRoot>();
  readonly #mutations = new MutationObserver((records) => this.#take(records));
  #listening: AbortController | undefined;
  #rhythms = new WeakMap<Element, Rhythm>();
  #actions = 0;
  #acting = false;

  subscribe(subscriber: Subscriber): void {
    if (this.#subscribers.has(subscriber)) return;
    this.flush();
    this.#subscribers.add(subscriber);
    if (!this.#listening) {
      this.#listening = new AbortController();
      this.#listen(document);
      navigation.addEventListener('navigate', this.#hear, { signal: this.#listening.signal });
    }
    for (const root of this.shadowRoots()) subscriber.onShadowRoot?.(root);
  }

  unsubscribe(subscriber: Subscriber): void {
    this.#subscribers.delete(subscriber);
    if (this.#subscribers.size > 0) return;
    this.#mutations.disconnect();
    this.#listening?.abort();
    this.#listening = undefined;
    this.#roots.clear();
    this.#rhythms = new WeakMap();
  }

  /** Changes in a shadow root do not reach the document, so whoever finds one reports it here. */
  observe(root: ShadowRoot): void {
    if (!this.#listening || this.#roots.has(root)) return;
    this.#roots.add(root);
    this.#listen(root);
    for (const subscriber of this.#subscribers) subscriber.onShadowRoot?.(root);
  }

  /** The observed shadow roots that are still on the page. */
  shadowRoots(): ShadowRoot[] {
    for (const root of this.#roots) if (!isConnected(root)) this.#roots.delete(root);
    return [...this.#roots];
  }

  /** Delivers the mutations that are still queued. */
  flush(): void {
    this.#take(this.#mutations.takeRecords());
  }

  beginAction(): void {
    this.flush();
    this.#actions++;
    this.#acting = true;
  }

  endAction(): void {
    this.#acting = false;
  }

  rhythmOf(element: Element): Rhythm | undefined {
    return this.#rhythms.get(element);
  }

  /** Restless, and lately seen to be so while no action was under way. Its changes are then no action's effect. */
  changesUnprompted(element: Element): boolean {
    const rhythm = this.#rhythms.get(element);
    const now = performance.now();
    if (!rhythm?.idle || restlessUntil(rhythm) <= now) return false;
    return rhythm.idle.to - rhythm.idle.from > IDLE_STREAK.lastsMs && now - rhythm.idle.to < IDLE_STREAK.gapMs;
  }

  #listen(root: Document | ShadowRoot): void {
    this.#mutations.observe(root, MUTATIONS);
    const options = { capture: true, passive: true, signal: this.#listening?.signal };
    for (const type of EVENTS) root.addEventListener(type, this.#hear, options);
  }

  #hear = (event: Event): void => {
    if (event.target instanceof Node && isOwnNode(event.target)) return;
    if (event.target instanceof Element && isRedraw(event)) this.#beat(event.target, performance.now());
    for (const subscriber of this.#subscribers) subscriber.onEvent(event);
  };

  #take(records: MutationRecord[]): void {
    const now = performance.now();
    for (const record of records) {
      const { target, attributeName, oldValue, addedNodes, removedNodes } = record;
      // `document.open()` drops every listener.
      if (target === document && this.#listening) this.#listen(document);
      const element = elementOf(target);
      if (!element || (attributeName && attributeOf(element, attributeName) === oldValue)) continue;
      if ([target, ...addedNodes, ...removedNodes].some(isOwnNode)) continue;
      this.#beat(element, now);
      for (const subscriber of this.#subscribers) subscriber.onMutation(record, element);
    }
  }

  #beat(element: Element, now: number): void {
    const rhythm = this.#rhythms.get(element) ?? { beats: 0, lastAt: -Infinity, gapMs: 0, actions: this.#actions };
    this.#rhythms.set(element, rhythm);
    const gapMs = now - rhythm.lastAt;
    if (gapMs <= BEAT_MS) return;
    // A change that follows an action is that action's, and starts a new row, unless the element was restless already.
    const building = rhythm.beats < RESTLESS_BEATS && rhythm.actions === this.#actions && gapMs < LONGEST_GAP_MS;
    const goesOn = building || restlessUntil(rhythm) > now;
    rhythm.beats = goesOn ? rhythm.beats + 1 : 1;
    rhythm.gapMs = goesOn ? Math.max(gapMs, rhythm.gapMs * 0.8) : 0;
    rhythm.lastAt = now;
    rhythm.actions = this.#actions;
    if (this.#acting) return;
    const { idle } = rhythm;
    rhythm.idle = { from: idle && now - idle.to < IDLE_STREAK.gapMs ? idle.from : now, to: now };
  }
}

function elementOf(target: Node): Element | null {
  if (target instanceof Element) return target;
  if (target instanceof ShadowRoot) return target.host;
  return target === document ? document.documentElement : parentOf(target);
}
