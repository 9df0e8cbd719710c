import type { FrameNotice } from '../../page/frame-acting';

const INPUT_EVENTS = ['pointerdown', 'click', 'keydown', 'input', 'change', 'drop'];
const NOTICE_GAP_MS = 200;

/** Knows when input last reached the document, and tells the worker of typing that may be the user's. */
export class InputLog {
  /** The run's own keys are on their way. */
  expectingKeys = false;
  /** Nothing is known of the time before this script arrived. */
  #lastInputAt = Date.now();
  #noticedAt = 0;

  constructor(private readonly notify: (notice: FrameNotice) => void) {
    for (const type of INPUT_EVENTS) addEventListener(type, () => this.#hearInput(), true);
    for (const type of ['keydown', 'beforeinput']) addEventListener(type, (event) => this.#hearTyping(event), true);
    addEventListener('beforeprint', () => notify({ type: 'print' }));
  }

  sawInputSince(time: number): boolean {
    return this.#lastInputAt >= time;
  }

  #hearInput(): void {
    this.#lastInputAt = Date.now();
  }

  #hearTyping(event: Event): void {
    // Switching tabs, copying and paging are how a user watches, not how they take over.
    const watching =
      event instanceof KeyboardEvent &&
      (event.ctrlKey || event.metaKey || event.altKey || !/^(\S|Enter)$/u.test(event.key));
    const at = Date.now();
    if (!event.isTrusted || watching || this.expectingKeys || at - this.#noticedAt < NOTICE_GAP_MS) return;
    this.#noticedAt = at;
    this.notify({ type: 'typed', at });
  }
}
