import { attributeOf, lineageOf } from '../tree';

/** How one element has been changing by itself. */
interface Pulse {
  beats: number;
  lastAt: number;
  gap: number;
  /** The run's count of edits at the last beat. */
  edits: number;
}

/** Changes closer together than this are one change. */
const BEAT_MS = 40;
const RESTLESS_BEATS = 3;
const LONGEST_GAP_MS = 15_000;
const MOVES_BY_ITSELF =
  /carousel|slide(r|show|s\b)|swiper|slick|marquee|ticker|rotat|timer|clock|countdown|\bads?\b|advert/i;

function isRestless(pulse: Pulse, now: number): boolean {
  return pulse.beats >= RESTLESS_BEATS && now - pulse.lastAt < pulse.gap * 3 + 300;
}

function isShowpiece(element: Element): boolean {
  const hints = ['class', 'id', 'role', 'aria-roledescription'].map((name) => attributeOf(element, name) ?? '');
  return element !== document.body && MOVES_BY_ITSELF.test(`${element.localName} ${hints.join(' ')}`);
}

/** Tells content that has landed from parts of the page that never keep still. */
export class Activity {
  #pulses = new WeakMap<Element, Pulse>();
  #changed = new WeakMap<Element, Pulse>();
  /** When the page first changed after `reset`. */
  firstChangeAt: number | undefined;

  constructor(private readonly edits: () => number) {}

  reset(): void {
    this.#changed = new WeakMap();
    this.firstChangeAt = undefined;
  }

  /** `changed` is new or altered, through a change to `source`. */
  note(changed: Element, source: Element): void {
    const now = performance.now();
    const edits = this.edits();
    const pulse = this.#pulses.get(source) ?? { beats: 0, lastAt: -Infinity, gap: 0, edits };
    const gap = now - pulse.lastAt;
    if (gap > BEAT_MS) {
      // A change that follows an action is the action's, unless the element was already beating.
      const goesOn =
        isRestless(pulse, now) || (pulse.edits === edits && gap < LONGEST_GAP_MS && pulse.beats < RESTLESS_BEATS);
      Object.assign(pulse, {
        beats: goesOn ? pulse.beats + 1 : 1,
        gap: goesOn ? Math.max(gap, pulse.gap * 0.8) : 0,
        lastAt: now,
        edits,
      });
    }
    this.#pulses.set(source, pulse);
    this.#changed.set(changed, pulse);
    this.firstChangeAt ??= now;
  }

  /**
   * When the element came or changed since `reset`, unless it did so as a part of something restless.
   * With `onlyOnce`, anything that has changed before, since the last action, counts as that.
   */
  landedAt(element: Element, onlyOnce = false): number | undefined {
    const pulse = lineageOf(element)
      .map((box) => this.#changed.get(box))
      .find(Boolean);
    if (!pulse || isRestless(pulse, performance.now()) || (onlyOnce && pulse.beats > 1)) return undefined;
    return lineageOf(element).take(8).some(isShowpiece) ? undefined : pulse.lastAt;
  }
}
