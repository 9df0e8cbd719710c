import { probeEventsOf } from '../../page/frame-reading';
import { rootOf } from '../tree';

const PROBED_AT_ONCE = 1500;

/**
 * Which elements listen for clicks. Only the debugger can tell: its script in the page starts a probe with an event,
 * this side sends an event at each element in view, and the script cancels it if that element has a listener.
 */
export class Listeners {
  #listening = new WeakSet<Element>();
  #probed = new WeakSet<Element>();
  #inView: Element[] = [];
  readonly #events: ReturnType<typeof probeEventsOf>;

  constructor(
    runId: string,
    private readonly lifetime: AbortSignal,
  ) {
    this.#events = probeEventsOf(runId);
    this.hearFrom(window);
  }

  /** Starts a new list of the elements in view. Safe to repeat: `document.open` drops every listener. */
  begin(): void {
    this.#inView = [];
    for (const type of [this.#events.new, this.#events.all])
      addEventListener(type, this.#probe, { signal: this.lifetime });
  }

  /** Events from inside a closed root show their true target only to listeners on that root. */
  hearFrom(root: Window | ShadowRoot): void {
    root.addEventListener(this.#events.listens, this.#mark, { capture: true, signal: this.lifetime });
  }

  listens(element: Element): boolean {
    if (this.#inView.length < PROBED_AT_ONCE) this.#inView.push(element);
    return this.#listening.has(element);
  }

  get unprobed(): boolean {
    return this.#inView.some((element) => !this.#probed.has(element));
  }

  #mark = (event: Event): void => {
    const [target] = event.composedPath();
    if (target instanceof Element && isInClosedRoot(target)) this.#listening.add(target);
  };

  #probe = (start: Event): void => {
    for (const element of this.#inView) {
      if (start.type === this.#events.new && this.#probed.has(element)) continue;
      const closed = isInClosedRoot(element);
      if (closed && this.#probed.has(element)) continue;
      this.#probed.add(element);
      const question = new Event(closed ? this.#events.askClosed : this.#events.ask, {
        cancelable: true,
        composed: true,
      });
      if (!EventTarget.prototype.dispatchEvent.call(element, question)) {
        // Cancelling the first event tells the worker that the map has changed.
        if (!this.#listening.has(element)) start.preventDefault();
        this.#listening.add(element);
      } else if (!closed) this.#listening.delete(element);
    }
  };
}

function isInClosedRoot(element: Element): boolean {
  for (let root = rootOf(element); root instanceof ShadowRoot; root = rootOf(root.host)) {
    if (root.mode === 'closed') return true;
  }
  return false;
}
