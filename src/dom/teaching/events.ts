import type { Modifier } from '../../page/keys';
import { elementAt, focusedElement, shadowRootOf } from '../tree';

/** Listens ahead of the page, and only to what the browser itself sends. */
export type Listen = <Type extends keyof DocumentEventMap | 'pagehide'>(
  type: Type,
  listener: (event: (DocumentEventMap & WindowEventMap)[Type]) => void,
) => void;

export function listenerUntil(signal: AbortSignal): Listen {
  const additions: (() => void)[] = [];
  // `document.open()` drops every listener, and editors write their frames with it.
  const rewrites = new MutationObserver(() => {
    for (const add of additions) add();
  });
  rewrites.observe(document, { childList: true });
  signal.addEventListener('abort', () => rewrites.disconnect());
  return (type, listener) => {
    const hear = (event: Event): void => {
      if (event.isTrusted) listener(event as Parameters<typeof listener>[0]);
    };
    const add = (): void => addEventListener(type, hear, { capture: true, passive: true, signal });
    additions.push(add);
    add();
  };
}

/** The innermost element that an event came from. A closed shadow root shows only its host. */
export function eventTargetOf(event: Event): Element {
  const [first] = event.composedPath();
  const shown = first instanceof Element ? first : document.documentElement;
  if (!shadowRootOf(shown)) return shown;
  return (event instanceof MouseEvent ? elementAt(event.clientX, event.clientY) : focusedElement()) ?? shown;
}

export function modifiersOf(event: MouseEvent | KeyboardEvent): Modifier[] {
  return (['Control', 'Meta', 'Alt', 'Shift'] as const).filter((name) => event.getModifierState(name));
}
