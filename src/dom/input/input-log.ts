import type { FrameNotice } from '../../page/frame-acting';
import { HISTORY_EVENTS } from '../../page/history-hook';

const INPUT_EVENTS = ['pointerdown', 'click', 'keydown', 'input', 'change', 'drop'];

/** Knows when input last reached the document, and tells the worker of typing that may be the user's. */
export class InputLog {
  /** The run's own keys are on their way. */
  expectingKeys = false;
  #listening: AbortController | undefined;
  #lastInputAt = 0;
  /** One notice is enough, and more would keep waking a worker whose run is over. */
  #told = false;

  constructor(private readonly notify: (notice: FrameNotice) => void) {}

  start(): void {
    this.#told = false;
    if (this.#listening) return;
    this.#listening = new AbortController();
    // Nothing is known of the time before.
    this.#hearInput();
    const options = { capture: true, signal: this.#listening.signal };
    for (const type of INPUT_EVENTS) addEventListener(type, () => this.#hearInput(), options);
    for (const type of ['keydown', 'beforeinput']) addEventListener(type, (event) => this.#hearTyping(event), options);
    addEventListener('beforeprint', () => this.notify({ type: 'print', at: Date.now() }), options);
    addEventListener(HISTORY_EVENTS.traversing, () => this.notify({ type: 'traversing', at: Date.now() }), options);
  }

  stop(): void {
    this.#listening?.abort();
    this.#listening = undefined;
    dispatchEvent(new Event(HISTORY_EVENTS.unhook));
  }

  sawInputSince(time: number): boolean {
    return !this.#listening || this.#lastInputAt >= time;
  }

  #hearInput(): void {
    this.#lastInputAt = Date.now();
  }

  #hearTyping(event: Event): void {
    // Switching tabs, copying and paging are how a user watches, not how they take over.
    const watching =
      event instanceof KeyboardEvent &&
      (event.ctrlKey || event.metaKey || event.altKey || !/^(\S|Enter)$/u.test(event.key));
    if (!event.isTrusted || watching || this.expectingKeys || this.#told) return;
    this.#told = true;
    this.notify({ type: 'typed', at: Date.now() });
  }
}
