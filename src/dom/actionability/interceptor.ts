import { areaOf } from '../geometry';
import { elementAt, rectOf, shadowRootOf } from '../tree';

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
/** An interceptor that a dead worker left behind must not keep the user out. */
const LIFETIME_MS = 5000;
const RELEASE_MS = 1000;

/**
 * The page can change between a check and the input that follows it. An interceptor checks again as the input arrives, and
 * stops it before the page's handlers if it would land on something else.
 */
export class HitTargetInterceptor {
  tripped = false;
  #lifetime = new AbortController();
  #expiresAt = performance.now() + LIFETIME_MS;

  /** Only the first press is judged: what the page does in answer to it is part of the click. */
  static forPointer(isTarget: (hit: Element | null) => boolean): HitTargetInterceptor {
    const interceptor = new HitTargetInterceptor();
    let judged = false;
    interceptor.#listen(POINTER_EVENTS, (event) => {
      if (!judged) interceptor.tripped = !isTarget(pressedBy(event as MouseEvent));
      judged = true;
    });
    // The browser's own menu would open over the user's work, and the run cannot use it.
    addEventListener('contextmenu', (event) => event.preventDefault(), { signal: interceptor.#lifetime.signal });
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

  renew(): void {
    if (!this.tripped) this.#expiresAt = performance.now() + LIFETIME_MS;
  }

  lift(): void {
    this.#lifetime.abort();
  }

  #listen(types: string[], judge: (event: Event) => void): void {
    const listener = (event: Event): void => {
      if (performance.now() > this.#expiresAt) this.lift();
      if (!event.isTrusted || this.#lifetime.signal.aborted) return;
      judge(event);
      if (!this.tripped) return;
      event.preventDefault();
      event.stopImmediatePropagation();
    };
    for (const type of types) addEventListener(type, listener, { capture: true, signal: this.#lifetime.signal });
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
