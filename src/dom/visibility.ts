import type { Box } from '../page/snapshot';
import { attributeOf, closest, matches, parentOf, rectOf } from './tree';

export type { Box };

export function overlaps(a: Box, b: Box): boolean {
  return a.left < b.right && a.right > b.left && a.top < b.bottom && a.bottom > b.top;
}

export function intersection(a: Box, b: Box): Box {
  return {
    left: Math.max(a.left, b.left),
    top: Math.max(a.top, b.top),
    right: Math.min(a.right, b.right),
    bottom: Math.min(a.bottom, b.bottom),
  };
}

export function encloses(outer: Box, inner: Box): boolean {
  return (
    inner.left >= outer.left && inner.right <= outer.right && inner.top >= outer.top && inner.bottom <= outer.bottom
  );
}

export function areaOf({ left, top, right, bottom }: Box): number {
  return Math.max(0, right - left) * Math.max(0, bottom - top);
}

export function viewportBox(): Box {
  return { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
}

/** Laid out and not hidden by CSS, on screen or not. It may still be transparent or empty. */
export function isRendered(element: Element): boolean {
  if (Element.prototype.checkVisibility.call(element, { visibilityProperty: true })) return true;
  const parent = parentOf(element);
  return parent !== null && getComputedStyle(element).display === 'contents' && isRendered(parent);
}

/** A person would see it after scrolling there. */
export function isVisible(element: Element): boolean {
  if (!Element.prototype.checkVisibility.call(element, { visibilityProperty: true, opacityProperty: true })) {
    return false;
  }
  const { width, height, right, bottom } = rectOf(element);
  return width > 1 && height > 1 && (right + scrollX > 0 || bottom + scrollY <= 0 || document.dir === 'rtl');
}

/** A box of no height that hides whatever it holds. */
export function isClippedShut(box: Element | null): boolean {
  return (
    box !== null && box !== document.body && box.clientHeight === 0 && getComputedStyle(box).overflowY !== 'visible'
  );
}

export function isDisabled(element: Element): boolean {
  return matches(element, ':disabled') || closest(element, '[aria-disabled=true]') !== undefined;
}

const NOT_TYPED_INTO = /^(button|submit|reset|image|checkbox|radio|file|hidden)$/;

/** Takes typed text or a typed value. */
export function isEditable(element: Element): boolean {
  if (element instanceof HTMLInputElement) return !NOT_TYPED_INTO.test(element.type);
  if (element instanceof HTMLTextAreaElement) return true;
  const host = attributeOf(element, 'contenteditable') !== null || element === document.body;
  return host && element instanceof HTMLElement && element.isContentEditable === true;
}
