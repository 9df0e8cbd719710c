import { markSensitive } from '../field-values';
import type { PageObserver, Subscriber } from '../observer';
import { matches } from '../tree';
import { Listeners } from './listeners';
import { OutOfFlowElements } from './out-of-flow';

const HEADINGS = 'h1,h2,h3,h4,legend,[role=heading]';

function holdsHeading(node: Node): boolean {
  return (
    node instanceof Element &&
    (matches(node, HEADINGS) || Element.prototype.querySelector.call(node, HEADINGS) !== null)
  );
}

/** What would be too slow to look up for each snapshot, kept up to date from the page's changes. */
export class PageCache implements Subscriber {
  readonly outOfFlow = new OutOfFlowElements((root) => this.observer.observe(root));
  readonly listeners: Listeners;
  readonly #lifetime = new AbortController();
  #headings: NodeListOf<Element> | undefined;

  constructor(
    runId: string,
    readonly observer: PageObserver,
  ) {
    this.listeners = new Listeners(runId, this.#lifetime.signal);
    observer.subscribe(this);
  }

  get headings(): NodeListOf<Element> {
    this.#headings ??= document.querySelectorAll(HEADINGS);
    return this.#headings;
  }

  stop(): void {
    this.observer.unsubscribe(this);
    this.#lifetime.abort();
    this.outOfFlow.stop();
  }

  onShadowRoot(root: ShadowRoot): void {
    this.listeners.hearFrom(root);
    for (const child of root.children) this.outOfFlow.noteAdded(child);
  }

  onEvent({ type, target }: Event): void {
    if (type === 'load' && target instanceof HTMLLinkElement) this.outOfFlow.noteRestyled(document.documentElement);
  }

  onMutation({ attributeName, oldValue, addedNodes, removedNodes }: MutationRecord, element: Element): void {
    if (attributeName) this.outOfFlow.noteRestyled(element);
    if (attributeName === 'class') this.listeners.doubt(element);
    if (attributeName === 'type' && oldValue === 'password') markSensitive(element);
    if (this.#headings && [...addedNodes, ...removedNodes].some(holdsHeading)) this.#headings = undefined;
    for (const node of addedNodes) if (node instanceof Element) this.outOfFlow.noteAdded(node);
  }
}
