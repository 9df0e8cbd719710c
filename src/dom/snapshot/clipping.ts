import { isField } from '../roles';
import { clientHeightOf, scrollHeightOf } from '../tree';
import { type Box, intersection } from '../visibility';

/** The actions scroll only up and down, so what a sideways scroll would show is read as if it were in view. */
export const SIDEWAYS_REACH = 2000;
export const EVERYWHERE: Box = { left: -1e9, top: -1e9, right: 1e9, bottom: 1e9 };

function scrolls(overflow: string): boolean {
  return overflow === 'auto' || overflow === 'scroll';
}

/** The overflow of the root, and of a body that hands its own to the root, belongs to the viewport. */
export function overflowOf(element: Element, style: CSSStyleDeclaration, display: string): string {
  if (display === 'inline' || display === 'contents' || element === document.documentElement) return 'visible';
  const handedOver = element === document.body && getComputedStyle(document.documentElement).overflow === 'visible';
  return handedOver ? 'visible' : style.overflow;
}

export function isScrollRegion(element: Element, overflow: string): boolean {
  const vertical = overflow.slice(overflow.indexOf(' ') + 1);
  return scrolls(vertical) && scrollHeightOf(element) > clientHeightOf(element) + 4;
}

/** Whether a sideways scroll would show more than a map reads. */
export function goesOnSideways(element: Element, style: CSSStyleDeclaration): boolean {
  if (!scrolls(style.overflowX) || isField(element)) return false;
  const before = Math.abs(element.scrollLeft);
  return Math.max(before, element.scrollWidth - element.clientWidth - before) > SIDEWAYS_REACH;
}

/** The part of `clip` in which the element's content shows. With `whole`, all that scrolling it would show. */
export function clipInside(element: Element, rect: Box, clip: Box, overflow: string, whole: boolean): Box {
  const [across = '', down = across] = overflow.split(' ');
  const inside = intersection(clip, rect);
  if (across === 'visible') Object.assign(inside, { left: clip.left, right: clip.right });
  if (down === 'visible') Object.assign(inside, { top: clip.top, bottom: clip.bottom });
  if (inside.right - inside.left <= 1 || inside.bottom - inside.top <= 1)
    return { ...inside, right: inside.left, bottom: inside.top };
  if (scrolls(across) && element.scrollWidth > element.clientWidth) {
    inside.left = whole ? EVERYWHERE.left : inside.left - SIDEWAYS_REACH;
    inside.right = whole ? EVERYWHERE.right : inside.right + SIDEWAYS_REACH;
  }
  return whole && scrolls(down) ? { ...inside, top: EVERYWHERE.top, bottom: EVERYWHERE.bottom } : inside;
}

export function holdsFixed(style: CSSStyleDeclaration, display: string): boolean {
  if (display === 'inline' || display === 'contents') return false;
  return (
    style.transform !== 'none' ||
    style.translate !== 'none' ||
    style.filter !== 'none' ||
    /paint|layout|strict|content/.test(style.contain)
  );
}
