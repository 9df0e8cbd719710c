import type { ElementInfo } from '../../page/element-info';
import type { Gesture, Lead, RecorderReport } from '../../page/gesture';
import type { FrameSnapshot } from '../../page/snapshot';
import { controlAt } from './controls';
import type { RecorderTools } from './tools';

/** The page and the control of a gesture, as they were before the page reacted. */
export interface GestureObservation {
  page: FrameSnapshot;
  controls: Map<Element, Element>;
  control: Element | undefined;
  target: ElementInfo | undefined;
}

export interface OpenGesture {
  id: number;
  observation: GestureObservation;
  /** Called as the gesture ends, and may still report what it was. */
  onEnd?(): void;
}

interface BeginOptions {
  idle?: boolean;
  /** An earlier observation, for an event that comes only after the change. */
  observation?: GestureObservation;
  /** The element is the target even if the map has no control for it. */
  exact?: boolean;
}

/** Tells the worker of one gesture after another. */
export class Reporter {
  current: OpenGesture | undefined;
  /** What the latest gesture saw, even if it has ended. */
  lastObservation: GestureObservation | undefined;
  /** Each is asked what prepared a gesture that begins. */
  readonly leadFinders: ((observation: GestureObservation) => Lead[])[] = [];
  /** Each is called when the page has finished responding to a gesture. */
  readonly restListeners: (() => void)[] = [];
  readonly #indexes = new WeakMap<Element, number>();
  readonly #mutations = new MutationObserver(() => {
    this.#changed = true;
    this.#mutations.disconnect();
  });
  #changed = false;
  #stateBefore: string | undefined;
  #gestures = 0;
  #elements = 0;

  constructor(
    readonly tools: RecorderTools,
    readonly send: (report: RecorderReport) => void,
  ) {}

  describe(element: Element): ElementInfo {
    const index = this.#indexes.get(element) ?? ++this.#elements;
    this.#indexes.set(element, index);
    return this.tools.describe(element, index);
  }

  /** Call it before the page's own listeners run. */
  begin(hit: Element, { idle = false, observation: earlier, exact = false }: BeginOptions = {}): OpenGesture {
    this.end();
    const id = ++this.#gestures;
    this.send({ type: 'began', id, idle });
    const observation = earlier ?? this.#observe(hit, exact);
    const leads = this.leadFinders.flatMap((find) => find(observation));
    this.send({ type: 'seen', id, page: observation.page, title: document.title, target: observation.target, leads });
    // Ends a watch that `watch` began for a gesture in another frame. Nothing else would.
    this.tools.endAction();
    this.tools.beginAction(observation.control === document.body ? null : (observation.control ?? hit));
    this.#stateBefore = earlier ? earlier.target?.value : this.tools.stateOf(observation.control);
    this.#changed = false;
    this.#mutations.observe(document, { subtree: true, childList: true, characterData: true, attributes: true });
    this.lastObservation = observation;
    this.current = { id, observation };
    return this.current;
  }

  tell({ id }: OpenGesture, gesture: Gesture): void {
    this.send({ type: 'gesture', id, gesture });
  }

  release({ id }: OpenGesture): void {
    this.send({ type: 'released', id });
  }

  /** For a gesture that is whole as soon as it begins. */
  report(hit: Element, gesture: Gesture, options?: BeginOptions): void {
    const open = this.begin(hit, options);
    this.tell(open, gesture);
    this.release(open);
  }

  /** For a gesture in another frame, whose message may show in this one. */
  watch(): void {
    this.end();
    this.tools.endAction();
    this.tools.beginAction(null);
  }

  settle(id: number): void {
    if (id !== this.current?.id) return;
    this.end();
    for (const listener of this.restListeners) listener();
  }

  end(): void {
    const open = this.current;
    if (!open) return;
    this.current = undefined;
    open.onEnd?.();
    const state = this.tools.stateOf(open.observation.control);
    const value = state === this.#stateBefore ? undefined : state;
    const changed = this.#changed || this.#mutations.takeRecords().length > 0 || value !== undefined;
    this.#mutations.disconnect();
    this.tools.endAction();
    this.send({ type: 'ended', id: open.id, changed, value });
  }

  #observe(hit: Element, exact: boolean): GestureObservation {
    const { page, controls } = this.tools.read();
    const control = exact ? (controls.get(hit) ?? hit) : controlAt(hit, controls);
    return { page, controls, control, target: control && this.describe(control) };
  }
}
