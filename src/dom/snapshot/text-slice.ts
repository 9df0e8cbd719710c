import type { Box } from '../../page/snapshot';
import { overlaps, textBoxOf } from '../geometry';
import { isTooSmallToRead } from '../visibility';

export const LONG_TEXT = 600;

function firstOffsetWhere(node: Text, test: (box: DOMRect) => boolean): number {
  let [low, high] = [0, node.length];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (test(textBoxOf(node, middle, Math.min(node.length, middle + 20)))) high = middle;
    else low = middle;
  }
  return low;
}

/** The part of a text node that lies within `clip`: one node can be a whole log file. */
export function sliceWithin(node: Text, clip: Box): { text: string; box: Box } | undefined {
  const box = textBoxOf(node);
  if (isTooSmallToRead(box) || !overlaps(box, clip)) return undefined;
  if (node.length < LONG_TEXT) return { text: node.data, box };
  const start = box.top >= clip.top ? 0 : firstOffsetWhere(node, ({ bottom }) => bottom > clip.top);
  const end = box.bottom <= clip.bottom ? node.length : firstOffsetWhere(node, ({ top }) => top > clip.bottom);
  return { text: node.data.slice(start, end).toWellFormed(), box };
}
