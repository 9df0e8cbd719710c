import type { Point } from '../../page/browser';
import type { Scrolled, ScrollRequest } from '../../page/frame-acting';
import type { ChildFrame } from '../../page/snapshot';
import { childFrameOf, isFrame } from '../frame-links';
import { areaOf, intersection, middleOf, textBoxOf, viewportBox } from '../geometry';
import { isScrollRegion, pageScroller, scrollRangeOf } from '../overflow';
import type { SnapshotNode } from '../snapshot/nodes';
import { locateText } from '../snapshot/search';
import { elementAt, hasBox, lineageOf, rectOf } from '../tree';

/** Leaves a few lines of the last view in the next, and room for a sticky header. */
const PAGE_SHARE = 0.85;
/** A page that scrolls less than this is an app with a stray margin. */
const MARGIN_PIXELS = 40;
const SAMPLES = [0.5, 0.2, 0.8];

function regionAround(element: Element | null): Element | undefined {
  return [...lineageOf(element)].find((at) => isFrame(at) || isScrollRegion(at));
}

function shownArea(element: Element): number {
  return areaOf(intersection(rectOf(element), viewportBox()));
}

/** What a person means by "scroll": an open dialog, else the page, else the largest region in view. */
function mainRegion(): Element | undefined {
  const inView = SAMPLES.flatMap((y) => SAMPLES.map((x) => regionAround(elementAt(innerWidth * x, innerHeight * y))));
  const [middle] = inView;
  if (middle && [...lineageOf(middle)].some((at) => getComputedStyle(at).position === 'fixed')) return middle;
  const locked = [document.documentElement, document.body].some(
    (root) => root && /hidden|clip/.test(getComputedStyle(root).overflowY),
  );
  if (!locked && scrollRangeOf(pageScroller()) > MARGIN_PIXELS) return pageScroller();
  const largest = inView.filter((region) => region !== undefined).sort((a, b) => shownArea(b) - shownArea(a))[0];
  return largest ?? (scrollRangeOf(pageScroller()) > 1 ? pageScroller() : undefined);
}

export function scrollRegion({ direction, pixels }: ScrollRequest, from: Element | undefined): Scrolled {
  const sign = direction === 'down' ? 1 : -1;
  const clipsContent = from && scrollRangeOf(from) > 1 && getComputedStyle(from).overflowY === 'hidden';
  const region = from ? (clipsContent ? from : (regionAround(from) ?? mainRegion())) : mainRegion();
  if (!region) {
    const point = middleOf(viewportBox());
    return { how: 'wheel', point, pixels: sign * (pixels ?? innerHeight * PAGE_SHARE) };
  }
  if (region !== pageScroller()) region.scrollIntoView({ block: 'nearest', behavior: 'instant' });
  if (isFrame(region)) return { how: 'frame', child: childFrameOf(region) };
  const before = region.scrollTop;
  const step = Math.min(region.clientHeight, innerHeight) * PAGE_SHARE;
  region.scrollBy({ top: sign * Math.abs(pixels ?? step), behavior: 'instant' });
  const moved = Math.round(Math.abs(region.scrollTop - before));
  const end = direction === 'down' ? 'bottom' : 'top';
  const atEnd = moved < Math.floor(Math.abs(pixels ?? step)) - 1;
  const remark = moved ? `scrolled ${moved} px${atEnd ? `, to the ${end}` : ''}` : `already at the ${end}`;
  return { how: 'scrolled', moved: moved > 0, remark };
}

/** Scrolls to the first place that shows the text and says where that is, or else lists the frames that may hold it. */
export function scrollToText(nodes: SnapshotNode[], text: string): Point | ChildFrame[] {
  const place = locateText(nodes, text);
  if (!place) return nodes.flatMap(({ element }) => (isFrame(element) ? childFrameOf(element) : []));
  const { start } = place;
  const element = lineageOf(place.element).find(hasBox) ?? place.element;
  Element.prototype.scrollIntoView.call(element, { block: 'center', inline: 'nearest', behavior: 'instant' });
  if (place.valueOffset !== undefined && element instanceof HTMLTextAreaElement)
    element.scrollTop = (element.scrollHeight * place.valueOffset) / element.value.length - element.clientHeight / 2;
  // The element may be taller than the view, as a long listing is.
  const boxNow = (): DOMRect => (start ? textBoxOf(start.node, start.offset, start.offset + 1) : rectOf(element));
  const region = regionAround(element) ?? pageScroller();
  const view = region === pageScroller() ? viewportBox() : intersection(rectOf(region), viewportBox());
  const { top } = boxNow();
  if (top < view.top || top > view.bottom) region.scrollBy({ top: top - middleOf(view).y, behavior: 'instant' });
  const { x, y } = boxNow();
  return { x: x + 1, y: y + 1 };
}
