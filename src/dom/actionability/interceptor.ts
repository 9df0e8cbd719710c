import { areaOf } from '../geometry';
import { elementAt, rectOf, shadowRootOf } from '../tree';
import { countDown } from './countdown';

const POINTER_EVENTS = [
  'pointerdown',
  'mousedown',
  'pointerup',
  'mouseup',
  'click',
  'auxclick',
  'dblclick',
  'contextmenu',
];
const KEY_EVENTS = ['keydown', 'keypress', 'beforeinput', 'textInput', 'keyup'];
/** An interceptor that a dead worker left behind must not keep the user out. Time in which the page is blocked does not count. */
const LIFETIME_MS = 5000;
const RELEASE_MS = 1000;

/**
 * The page can change between a check and the input that follows it. An interceptor checks again as the input arrives, and
 * stops it before the page's handlers if it would land on something else.
 */
export class HitTargetInterceptor {
  tripped = false;
  /** Its time is up, so it would not stop any further input. */
  expired = false;
  readonly #listening = new AbortController();
  readonly #armed = new AbortController();
  #judgePress: ((hit: Element | null) => void) | undefined;
  #liftedAt = Number.POSITIVE_INFINITY;
  readonly #restart = countDown(
    LIFETIME_MS,
    () => {
      this.expired = true;
      this.lift();
    },
    this.#armed.signal,
  );

  /** Only the first press is judged: what the page does in answer to it is part of the click. */
  static forPointer(isTarget: (hit: Element | null) => boolean): HitTargetInterceptor {
    const interceptor = new HitTargetInterceptor();
    let judged = false;
    interceptor.#judgePress = (hit) => {
      if (judged) return;
      judged = true;
      // The release that follows a refused press must be refused too.
      interceptor.renew();
      interceptor.tripped = !isTarget(hit);
    };
    interceptor.#listen(POINTER_EVENTS, (event) => {
      if (!judged) interceptor.#judgePress?.(pressedBy(event as MouseEvent));
      // The browser's own menu would open over the user's work, and the run cannot use it.
      if (event.type === 'contextmenu') event.preventDefault();
    });
    return interceptor;
  }

  static forKeys(isFocusInField: () => boolean): HitTargetInterceptor {
    const interceptor = new HitTargetInterceptor();
    interceptor.#listen(KEY_EVENTS, (event) => {
      // A field that is full passes the focus on before its last key is released. That key has been typed.
      if (event.type !== 'keyup') interceptor.tripped ||= !isFocusInField();
      else if (!isFocusInField()) event.stopImmediatePropagation();
      interceptor.renew();
    });
    return interceptor;
  }

  /** For one key, which may itself move the focus. */
  static forOneKey(hasRightFocus: () => boolean): HitTargetInterceptor {
    const interceptor = new HitTargetInterceptor();
    let judged = false;
    interceptor.#listen(KEY_EVENTS, () => {
      interceptor.tripped ||= !judged && !hasRightFocus();
      judged = true;
    });
    return interceptor;
  }

  /** For a synthetic press, which the listeners cannot tell from the page's own events. */
  allowsPress(hit: Element | null): boolean {
    this.#judgePress?.(hit);
    return !this.tripped;
  }

  renew(): void {
    if (!this.tripped) this.#restart();
  }

  /** Input that was sent before now may still wait behind a busy page, and is judged when it comes. */
  lift(): void {
    if (this.#armed.signal.aborted) return;
    this.#armed.abort();
    this.#liftedAt = performance.now();
    countDown(RELEASE_MS * 2, () => this.#listening.abort(), this.#listening.signal);
  }

  #listen(types: string[], judge: (event: Event) => void): void {
    const listener = (event: Event): void => {
      if (!event.isTrusted || event.timeStamp > this.#liftedAt) return;
      judge(event);
      if (!this.tripped) return;
      event.preventDefault();
      event.stopImmediatePropagation();
    };
    for (const type of types) addEventListener(type, listener, { capture: true, signal: this.#listening.signal });
  }
}

/** Chrome makes a click of every release. One of the user's own comes later than this lasts. */
export function dropNextClick(): void {
  const drop = (event: Event): void => {
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  addEventListener('click', drop, { capture: true, once: true, signal: AbortSignal.timeout(RELEASE_MS) });
}

/**
 * Hover styles can move things between Chrome's hit test and ours. So ours only looks into shadow roots, and behind a
 * target that has shrunk to nothing, where the release would land.
 */
function pressedBy({ target, clientX, clientY }: MouseEvent): Element | null {
  const isSure = target instanceof Element && !shadowRootOf(target) && areaOf(rectOf(target)) > 0;
  return isSure ? target : elementAt(clientX, clientY);
}
