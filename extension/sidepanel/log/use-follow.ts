import { type Signal, useSignal } from '@preact/signals';
import type { RefObject } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

const NEAR_END_PX = 24;

interface Follow {
  scroller: RefObject<HTMLDivElement | null>;
  /** False once the user has scrolled up or opened something, until they return to the end. */
  following: Signal<boolean>;
  /** There is more below what the user sees. */
  behind: Signal<boolean>;
  follow(): void;
}

/** Keeps the end of a growing log in view, unless someone is reading it. A long answer is shown from its start. */
export function useFollow(): Follow {
  const scroller = useRef<HTMLDivElement>(null);
  const following = useSignal(true);
  const behind = useSignal(false);
  const lastTop = useRef(0);

  const settle = (): void => {
    const box = scroller.current;
    if (!box) return;
    if (following.value)
      box.scrollTop = box.querySelector<HTMLElement>('.answer:last-child')?.offsetTop ?? box.scrollHeight;
    lastTop.current = box.scrollTop;
    behind.value = !following.value && !isAtEnd(box);
  };

  useLayoutEffect(() => {
    const box = scroller.current;
    if (!box) return;
    const onScroll = (): void => {
      if (box.scrollTop === lastTop.current) return;
      following.value = isAtEnd(box);
      behind.value = !following.value;
      lastTop.current = box.scrollTop;
    };
    const onClick = ({ target }: Event): void => {
      const fold = target instanceof Element ? target.closest('summary')?.closest('details') : undefined;
      if (fold && !fold.open) following.value = false;
    };
    box.addEventListener('scroll', onScroll, { passive: true });
    box.addEventListener('click', onClick);
    const observer = new ResizeObserver(settle);
    for (const element of [box, ...box.children]) observer.observe(element);
    return () => observer.disconnect();
  }, []);
  // Old steps leave as new ones come, so the content can change while its size does not.
  useLayoutEffect(() => {
    if (following.value) settle();
  });

  const follow = (): void => {
    following.value = true;
    settle();
  };
  return { scroller, following, behind, follow };
}

function isAtEnd({ scrollHeight, scrollTop, clientHeight }: HTMLElement): boolean {
  return scrollHeight - scrollTop - clientHeight < NEAR_END_PX;
}
