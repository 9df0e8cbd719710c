import type { Box } from '../../page/snapshot';
import { rectOf } from '../tree';

export const LONG_LIST = 32;
/** Content can stick out of its box a little, as when it is centred in too small a one. */
export const SLACK = 30;
const SAMPLES = 8;

/** The box of the first child from `from` on that takes part in the flow. */
function flowBoxAt(nodes: ArrayLike<Node>, from: number): DOMRect | undefined {
  for (let at = from; at < from + 12 && at < nodes.length; at++) {
    const node = nodes[at];
    if (!(node instanceof Element)) continue;
    const rect = rectOf(node);
    if (rect.height === 0) continue;
    const { position, top, transform } = getComputedStyle(node);
    if (transform === 'none' && (position === 'static' || (position === 'relative' && top === '0px'))) return rect;
  }
  return undefined;
}

function runsDownwards(nodes: ArrayLike<Node>): boolean {
  let last = -Infinity;
  for (let sample = 0; sample <= SAMPLES; sample++) {
    const box = flowBoxAt(nodes, Math.floor(((nodes.length - 12) * sample) / SAMPLES));
    if (!box || box.top < last) return false;
    last = box.top;
  }
  return true;
}

/** The first position whose box passes `test`. Where there is no box, `unsure` stands in. */
function firstWhere(nodes: ArrayLike<Node>, test: (box: DOMRect) => boolean, unsure: boolean): number {
  let [low, high] = [0, nodes.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    const box = flowBoxAt(nodes, middle);
    if (box ? test(box) : unsure) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** Of thousands of rows that run down the page, those within `clip`, and the `wanted` ones, in order. */
export function visibleChildren(nodes: ArrayLike<Node>, clip: Box, wanted: Iterable<Element> = []): ArrayLike<Node> {
  if (nodes.length <= LONG_LIST * 2 || !runsDownwards(nodes)) return nodes;
  // After a child that is pulled up, the list starts down the page again.
  if (Iterator.from(wanted).some((child) => Number.parseFloat(getComputedStyle(child).marginTop) < -SLACK))
    return nodes;
  const first = Math.max(0, firstWhere(nodes, (box) => box.bottom > clip.top, true) - 4);
  const end = Math.min(nodes.length, firstWhere(nodes, (box) => box.top > clip.bottom, false) + 16);
  const shown = new Set<Node>();
  for (let at = first; at < end; at++) shown.add(nodes[at] as Node);
  const others = [...wanted].filter((element) => !shown.has(element));
  if (others.length === 0) return [...shown];
  const precedes = (a: Node, b: Node): boolean =>
    (Node.prototype.compareDocumentPosition.call(a, b) & Node.DOCUMENT_POSITION_FOLLOWING) !== 0;
  others.sort((a, b) => (precedes(a, b) ? -1 : 1));
  const before = others.filter((element) => precedes(element, nodes[first] as Node));
  return [...before, ...shown, ...others.slice(before.length)];
}
