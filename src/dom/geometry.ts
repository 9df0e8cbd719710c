import type { Point } from '../page/browser';
import type { Box } from '../page/snapshot';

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

export function middleOf({ left, top, right, bottom }: Box): Point {
  return { x: (left + right) / 2, y: (top + bottom) / 2 };
}

const range = new Range();

/** The box around a text node, or around a part of it. */
export function textBoxOf(node: Text, start = 0, end = node.length): DOMRect {
  range.setStart(node, start);
  range.setEnd(node, end);
  const box = range.getBoundingClientRect();
  // A live range slows down every change to the nodes that it is in.
  range.setStart(document, 0);
  range.collapse(true);
  return box;
}
