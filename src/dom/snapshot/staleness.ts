import type { ReadingWindow } from '../../page/snapshot';
import { gistOf, withoutTimes } from '../../text/volatile';
import { delay, within } from '../../time';
import { isRedraw, type Rhythm, restlessUntil, type Subscriber } from '../observer';
import { attributeOf, lineageOf } from '../tree';
import type { SnapshotNode } from './nodes';
import type { PageCache } from './page-cache';
import { survey } from './survey';

/** Long enough for a restless element to show itself as one. */
const CONFIRM_MS = 300;
/** A figure that replaces another is a result if it then stands for longer than a counter's tick. */
const FIGURE_STANDS_MS = 1200;
/** Content may still be fading in this long after the last change, and a scripted animation ends with no event. */
const FADE_MS = 1000;
const CAROUSEL = /carousel|slide(r|show|s\b)|swiper|slick|marquee|ticker|rotat|timer|clock|countdown|\bads?\b|advert/i;

/** By its markup, it is meant to change by itself. */
function isCarousel(element: Element): boolean {
  const hints = ['class', 'id', 'role', 'aria-roledescription'].map((name) => attributeOf(element, name) ?? '');
  return element !== document.body && CAROUSEL.test(`${element.localName} ${hints.join(' ')}`);
}

/** Tells whether the screen has gained content since a step's snapshot, which makes that snapshot stale. */
export class Staleness implements Subscriber {
  #waiting = new AbortController();
  /** For each new or altered element, the element that the change was made to. */
  readonly #changed = new WeakMap<Element, Element>();
  readonly #reloadedFrames = new WeakSet<Element>();
  #firstChangeAt: number | undefined;
  #lastChangeAt = -Infinity;
  #nextChange: PromiseWithResolvers<void> | undefined;
  /** When something that was passed over as restless will count, if it keeps still. */
  #recheckAt = Infinity;

  constructor(
    private readonly cache: PageCache,
    private readonly window: ReadingWindow,
    private readonly nodes: SnapshotNode[],
  ) {
    cache.observer.subscribe(this);
  }

  stop(): void {
    this.stopAwaiting();
    this.cache.observer.unsubscribe(this);
  }

  stopAwaiting(): void {
    this.#waiting.abort();
    this.#waiting = new AbortController();
  }

  async awaitNewContent(ms: number): Promise<boolean> {
    const { signal } = this.#waiting;
    const deadline = performance.now() + ms;
    try {
      this.cache.observer.flush();
      for (;;) {
        this.#nextChange ??= Promise.withResolvers();
        const nextChange = this.#nextChange.promise;
        if (await this.#hasNewContent(signal)) return true;
        if (performance.now() >= deadline) return false;
        // Each check reads the whole screen, so a busy page gets only a few a second.
        if (this.#firstChangeAt !== undefined) await delay(CONFIRM_MS, signal);
        if (performance.now() < this.#lastChangeAt + FADE_MS) continue;
        await within(Math.min(deadline, this.#recheckAt) - performance.now(), nextChange, signal);
      }
    } catch (error) {
      if (signal.aborted) return false;
      throw error;
    }
  }

  onMutation({ type, addedNodes }: MutationRecord, element: Element): void {
    if (type !== 'childList') this.#note(element, element);
    for (const node of addedNodes) this.#note(node instanceof Element ? node : element, element);
    this.#notify();
  }

  onEvent(event: Event): void {
    const { type, target } = event;
    if (target instanceof Element && isRedraw(event)) {
      if (type === 'load') this.#reloadedFrames.add(target);
      this.#note(target, target);
    }
    this.#notify();
  }

  #notify(): void {
    this.#nextChange?.resolve();
    this.#nextChange = undefined;
  }

  #note(changed: Element, source: Element): void {
    this.#changed.set(changed, source);
    this.#lastChangeAt = performance.now();
    this.#firstChangeAt ??= this.#lastChangeAt;
  }

  async #hasNewContent(signal: AbortSignal): Promise<boolean> {
    const unconfirmed = this.#confirmedAt() - performance.now();
    if (unconfirmed === Infinity) return false;
    if (unconfirmed <= 0) return true;
    await delay(Math.ceil(unconfirmed) + 1, signal);
    return this.#confirmedAt() <= performance.now();
  }

  /** The time from which the changes so far count as new content, if nothing else changes. Infinity if they never will. */
  #confirmedAt(): number {
    if (this.#firstChangeAt === undefined) return Infinity;
    const current = survey(this.cache, this.window).nodes;
    const reloaded = this.nodes.filter(({ kind, element }) => kind === 'frame' && this.#reloadedFrames.has(element));
    const worded = this.#rhythmsOf([...this.#gainedIn(current, gistOf), ...reloaded]);
    this.#recheckAt = Math.min(...worded.map(restlessUntil));
    if (this.#recheckAt <= performance.now()) return this.#firstChangeAt + CONFIRM_MS;
    const figures = this.#rhythmsOf(this.#gainedIn(current, withoutTimes)).filter(({ beats }) => beats === 1);
    return Math.min(...figures.map(({ lastAt }) => lastAt)) + FIGURE_STANDS_MS;
  }

  /** The rhythms of the changes that brought these nodes, apart from those in carousels. */
  #rhythmsOf(nodes: SnapshotNode[]): Rhythm[] {
    return nodes.flatMap(({ element }) => {
      const source = lineageOf(element)
        .map((box) => this.#changed.get(box))
        .find(Boolean);
      return (source && !lineageOf(element).take(8).some(isCarousel) && this.cache.observer.rhythmOf(source)) || [];
    });
  }

  /** The nodes of which there are more now than the step saw. */
  #gainedIn(current: SnapshotNode[], essenceOf: (text: string) => string): SnapshotNode[] {
    const signatureOf = ({ kind, text }: SnapshotNode): string => `${kind} ${essenceOf(text)}`;
    const seen = Map.groupBy(this.nodes, signatureOf);
    return [...Map.groupBy(current, signatureOf)].flatMap(([signature, nodes]) =>
      nodes.length > (seen.get(signature)?.length ?? 0) ? nodes : [],
    );
  }
}
