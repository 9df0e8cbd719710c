import { markSensitive } from '../field-values';
import { isFrame } from '../frame-links';
import { isOwnNode } from '../highlights';
import { noteShadowRoot } from '../shadow-roots';
import { matches, parentOf } from '../tree';
import { Activity } from './activity';
import { Listeners } from './listeners';
import { OutOfFlowElements } from './out-of-flow';

const HEADINGS = 'h1,h2,h3,h4,legend,[role=heading]';
const EVERYTHING = { subtree: true, childList: true, characterData: true, attributes: true };

function holdsHeading(node: Node): boolean {
  return (
    node instanceof Element &&
    (matches(node, HEADINGS) || Element.prototype.querySelector.call(node, HEADINGS) !== null)
  );
}

/** All that follows a document between maps. It exists only while a run is working in the tab. */
export class PageCache {
  readonly outOfFlow = new OutOfFlowElements((root) => this.watchRoot(root));
  readonly activity: Activity;
  readonly listeners: Listeners;
  /** How often each frame has loaded. */
  readonly loads = new WeakMap<Element, number>();
  onChange: (() => void) | undefined;
  readonly #lifetime = new AbortController();
  readonly #observer = new MutationObserver((records) => this.#take(records));
  readonly #types = new MutationObserver((records) => this.#takeTypes(records));
  #headings: NodeListOf<Element> | undefined;
  readonly #roots = new WeakSet<Node>();

  constructor(runId: string, edits: () => number) {
    this.activity = new Activity(edits);
    this.listeners = new Listeners(runId, this.#lifetime.signal);
    this.#watch(document);
  }

  /** Searching a huge page for them would take longer than the map. */
  get headings(): NodeListOf<Element> {
    this.#headings ??= document.querySelectorAll(HEADINGS);
    return this.#headings;
  }

  watchRoot(root: ShadowRoot): void {
    if (this.#roots.has(root)) return;
    this.#watch(root);
    noteShadowRoot(root);
    this.listeners.hearFrom(root);
    for (const child of root.children) this.outOfFlow.noteAdded(child);
  }

  /** Takes in the changes that have not been reported yet. */
  flush(): void {
    this.#take(this.#observer.takeRecords());
    this.#takeTypes(this.#types.takeRecords());
  }

  stop(): void {
    this.#observer.disconnect();
    this.#types.disconnect();
    this.#lifetime.abort();
    this.outOfFlow.stop();
  }

  #watch(root: Document | ShadowRoot): void {
    this.#roots.add(root);
    this.#observer.observe(root, EVERYTHING);
    this.#types.observe(root, { subtree: true, attributeFilter: ['type'], attributeOldValue: true });
    for (const type of ['load', 'transitionend', 'animationend']) {
      root.addEventListener(type, ({ target }) => this.#takeEvent(type, target), {
        capture: true,
        signal: this.#lifetime.signal,
      });
    }
  }

  #takeEvent(type: string, target: EventTarget | null): void {
    if (!(target instanceof Element)) return;
    if (target instanceof HTMLLinkElement) this.outOfFlow.noteRestyled(document.documentElement);
    if (type === 'load' && !isFrame(target)) return;
    if (type === 'load') this.loads.set(target, (this.loads.get(target) ?? 0) + 1);
    this.activity.note(target, target);
    this.onChange?.();
  }

  #takeTypes(records: MutationRecord[]): void {
    for (const { target, oldValue } of records) if (oldValue === 'password') markSensitive(target as Element);
  }

  #take(records: MutationRecord[]): void {
    for (const { type, target, addedNodes, removedNodes, attributeName } of records) {
      const source =
        target instanceof Element
          ? target
          : target instanceof ShadowRoot
            ? target.host
            : target instanceof Text
              ? parentOf(target)
              : document.documentElement;
      if (!source || isOwnNode(source)) continue;
      if (type === 'attributes') {
        this.outOfFlow.noteRestyled(source);
        if (attributeName === 'class') this.listeners.doubt(source);
      }
      if (type !== 'childList') this.activity.note(source, source);
      if (this.#headings && [...addedNodes, ...removedNodes].some(holdsHeading)) this.#headings = undefined;
      for (const node of addedNodes) {
        if (isOwnNode(node)) continue;
        if (node instanceof Element) this.outOfFlow.noteAdded(node);
        this.activity.note(node instanceof Element ? node : source, source);
      }
    }
    if (records.length > 0) this.onChange?.();
  }
}
