import { type ProbeEvents, probeEventsOf } from '../../page/frame-reading';
import { lineageOf, parentOf } from '../tree';

const WATCHED_IN_VIEW = 3000;
/** The debugger looks through a subtree of this many elements in about a millisecond. */
const SMALL_SUBTREE = 800;
const SUBTREES_AT_ONCE = 80;

// Outlives a pause, as the worker's memory of what it has reported does.
const listening = new WeakSet<Element>();

function isSmall(element: Element): boolean {
  return Element.prototype.getElementsByTagName.call(element, '*').item(SMALL_SUBTREE) === null;
}

function commonAncestorOf(elements: Element[]): Element | undefined {
  const last = new Set(lineageOf(elements.at(-1) ?? null));
  return lineageOf(elements[0] ?? null).find((ancestor) => last.has(ancestor));
}

/**
 * Which elements listen for the pointer. Only the debugger can tell, and it is too slow to ask about a whole page.
 * So when it starts a probe, this side points out the subtrees that are in view, by sending an event at each.
 * The debugger answers with an event at each element that has a listener.
 */
export class Listeners {
  readonly #probed = new WeakSet<Element>();
  #inView: Element[] = [];
  readonly #events: ProbeEvents;

  constructor(
    runId: string,
    private readonly lifetime: AbortSignal,
  ) {
    this.#events = probeEventsOf(runId);
  }

  /** Starts a new list of the elements in view. It listens anew too, because `document.open` drops every listener. */
  begin(): void {
    this.#inView = [];
    this.hearFrom(window);
    for (const type of [this.#events.new, this.#events.all])
      addEventListener(type, this.#pointOut, { signal: this.lifetime });
  }

  /** An event from inside a closed root shows its true target only to a listener on that root. */
  hearFrom(root: Window | ShadowRoot): void {
    root.addEventListener(this.#events.listens, this.#hear, { signal: this.lifetime });
  }

  listens(element: Element): boolean {
    if (this.#inView.length < WATCHED_IN_VIEW) this.#inView.push(element);
    return listening.has(element);
  }

  /** An element that was restyled has often been given a listener with it. */
  doubt(element: Element): void {
    this.#probed.delete(element);
  }

  get unprobed(): boolean {
    return this.#inView.some((element) => !this.#probed.has(element));
  }

  #hear = (event: Event): void => {
    const [target] = event.composedPath();
    event.stopPropagation();
    event.preventDefault();
    if (target instanceof Element) listening.add(target);
  };

  #pointOut = ({ type }: Event): void => {
    const wanted = this.#inView.filter((element) => type === this.#events.all || !this.#probed.has(element));
    const send = (element: Element, name: string): boolean =>
      EventTarget.prototype.dispatchEvent.call(element, new Event(name, { composed: true }));
    const common = commonAncestorOf(wanted);
    const covered = new Set<Element | null>();
    let sent = 0;
    for (const element of common && isSmall(common) ? [common, ...wanted] : wanted) {
      if (covered.has(parentOf(element)) || lineageOf(element).some((box) => covered.has(box))) covered.add(element);
      else if (sent++ < SUBTREES_AT_ONCE) {
        const whole = isSmall(element);
        if (whole) covered.add(element);
        send(element, whole ? this.#events.subtree : this.#events.element);
      } else continue;
      this.#probed.add(element);
    }
  };
}
