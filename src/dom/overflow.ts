import { clientHeightOf, clientWidthOf, scrollHeightOf } from './tree';

export function scrolls(overflow: string): boolean {
  return overflow === 'auto' || overflow === 'scroll';
}

/** The overflow of the root, and of a body that hands its own to the root, belongs to the viewport. */
export function overflowOf(element: Element, style: CSSStyleDeclaration, display = style.display): string {
  if (display === 'inline' || display === 'contents' || element === document.documentElement) return 'visible';
  const handedOver = element === document.body && getComputedStyle(document.documentElement).overflow === 'visible';
  return handedOver ? 'visible' : style.overflow;
}

/** The element that scrolls the whole document. */
export function pageScroller(): Element {
  return document.scrollingElement ?? document.documentElement;
}

/** How far the element's content can be scrolled vertically, in pixels. */
export function scrollRangeOf(element: Element): number {
  return scrollHeightOf(element) - clientHeightOf(element);
}

/** Rounding alone can make content a few pixels taller than its box. */
export function overflowsVertically(element: Element): boolean {
  return scrollRangeOf(element) > 4;
}

export function isScrollRegion(element: Element, overflow = overflowOf(element, getComputedStyle(element))): boolean {
  return scrolls(overflow.slice(overflow.indexOf(' ') + 1)) && overflowsVertically(element);
}

export function scrollsSideways(element: Element): boolean {
  const [across = ''] = overflowOf(element, getComputedStyle(element)).split(' ');
  return scrolls(across) && element.scrollWidth - clientWidthOf(element) > 4;
}
