import type { Box } from '../../page/snapshot';
import { areaOf, encloses, intersection, overlaps, textBoxOf } from '../geometry';
import { attributeOf, childrenOf, shadowRootOf, tagOf } from '../tree';
import { isLegible, isTooSmallToRead } from '../visibility';
import type { Scope } from './scope';

const LONG_TEXT = 600;
/** Text in a taller box is measured by itself. */
const LOW_BOX = 300;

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
function sliceWithin(node: Text, clip: Box): { text: string; box: Box } | undefined {
  const box = textBoxOf(node);
  if (isTooSmallToRead(box) || !overlaps(box, clip)) return undefined;
  if (node.length < LONG_TEXT) return { text: node.data, box };
  const start = box.top >= clip.top ? 0 : firstOffsetWhere(node, ({ bottom }) => bottom > clip.top);
  const end = box.bottom <= clip.bottom ? node.length : firstOffsetWhere(node, ({ top }) => top > clip.bottom);
  return { text: node.data.slice(start, end).toWellFormed(), box };
}

/** What a person can read of a text node, and where. The map, search and extraction all ask here. */
export function seenPartOf(node: Text, scope: Scope): { text: string; box: Box } | undefined {
  const { rect, flow, style, clipsContent } = scope;
  const whole =
    !clipsContent && rect.height > 2 && rect.height < LOW_BOX && node.length < LONG_TEXT && encloses(flow, rect);
  const slice = whole ? { text: node.data, box: rect } : areaOf(flow) > 0 && sliceWithin(node, flow);
  if (!slice) return undefined;
  scope.legible ??= isLegible(scope) && style.contentVisibility !== 'hidden';
  return scope.legible ? { text: slice.text, box: whole ? rect : intersection(slice.box, flow) } : undefined;
}

/** An element's children, but of a closed `<details>` only the summary. */
export function shownChildrenOf(element: Element, root = shadowRootOf(element)): ArrayLike<Node> & Iterable<Node> {
  const children = childrenOf(element, root);
  if (tagOf(element) !== 'details' || attributeOf(element, 'open') !== null) return children;
  return [...children].filter((child) => child instanceof Element && tagOf(child) === 'summary');
}
