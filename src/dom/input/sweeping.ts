// A list, a grid or an editor may build only what is in view, so the rest is found by scrolling through it.

import { middleOf } from '../geometry';
import { afterScroll } from '../rendering';
import { elementAt, rectOf, textContentOf } from '../tree';
import { BUBBLING } from './event-init';

/** Something that scrolls along one axis. */
export interface Scroller {
  /** How much of it is in view, in pixels. */
  size: number;
  /** Whether it moved. */
  by(pixels: number): Promise<boolean>;
}

const OVERLAP = 0.2;
const FAR = 1e7;

export function nativeScroller(region: Element, sideways: boolean): Scroller {
  const offset = (): number => (sideways ? region.scrollLeft : region.scrollTop);
  const sign = sideways && getComputedStyle(region).direction === 'rtl' ? -1 : 1;
  return {
    size: sideways ? region.clientWidth : region.clientHeight,
    async by(pixels) {
      const before = offset();
      region.scrollBy({ [sideways ? 'left' : 'top']: sign * pixels, behavior: 'instant' });
      await afterScroll();
      return offset() !== before;
    },
  };
}

/** A box that scrolls itself on wheel events. Only a change in its text shows that it moved. */
export function wheelScroller(box: Element, target: Element): Scroller {
  return {
    size: box.clientHeight,
    async by(deltaY) {
      const before = textContentOf(box);
      const { x, y } = middleOf(rectOf(box));
      const hit = elementAt(x, y);
      const init = { deltaY, clientX: x, clientY: y, ...BUBBLING };
      (hit && box.contains(hit) ? hit : target).dispatchEvent(new WheelEvent('wheel', init));
      await afterScroll();
      return textContentOf(box) !== before;
    },
  };
}

/** Goes from the start towards the end, a view at a time, until `look` is satisfied. */
export async function sweep(
  scroller: Scroller,
  look: () => boolean,
  deadline: number,
): Promise<'found' | 'ended' | 'out_of_time'> {
  await scroller.by(-FAR);
  while (!look()) {
    if (performance.now() > deadline) return 'out_of_time';
    if (!(await scroller.by(scroller.size * (1 - OVERLAP)))) return 'ended';
  }
  return 'found';
}
