import type { Point } from '../../page/browser';
import type { Scrolled, ScrollRequest } from '../../page/frame-acting';
import type { ChildFrame } from '../../page/frame-reading';
import { collapseSpaces } from '../../text';
import { childFrameOf, isFrame } from '../frame-links';
import { isScrollRegion, overflowOf } from '../snapshot/clipping';
import { childrenOf, elementAt, lineageOf, rectOf, scrollHeightOf, textContentOf } from '../tree';
import { intersection, isRendered, viewportBox } from '../visibility';

/** Leaves a few lines of the last view in the next, and room for a sticky header. */
const PAGE_SHARE = 0.85;
/** A page that scrolls less than this is an app with a stray margin. */
const STRAY_PIXELS = 40;
const SAMPLES = [0.5, 0.2, 0.8];

const page = (): Element => document.scrollingElement ?? document.documentElement;
const rangeOf = (region: Element): number => scrollHeightOf(region) - region.clientHeight;

export function scrollsVertically(element: Element): boolean {
  const style = getComputedStyle(element);
  return isScrollRegion(element, overflowOf(element, style, style.display));
}

function regionAround(element: Element | null): Element | undefined {
  return [...lineageOf(element)].find((at) => isFrame(at) || scrollsVertically(at));
}

function shownArea(element: Element): number {
  const { left, top, right, bottom } = intersection(rectOf(element), viewportBox());
  return (right - left) * (bottom - top);
}

/** What a person means by "scroll": an open dialog, else the page, else the largest region in view. */
function mainRegion(): Element | undefined {
  const inView = SAMPLES.flatMap((y) => SAMPLES.map((x) => regionAround(elementAt(innerWidth * x, innerHeight * y))));
  const [middle] = inView;
  if (middle && [...lineageOf(middle)].some((at) => getComputedStyle(at).position === 'fixed')) return middle;
  const locked = [document.documentElement, document.body].some(
    (root) => root && /hidden|clip/.test(getComputedStyle(root).overflowY),
  );
  if (!locked && rangeOf(page()) > STRAY_PIXELS) return page();
  const largest = inView.filter((region) => region !== undefined).sort((a, b) => shownArea(b) - shownArea(a))[0];
  return largest ?? (rangeOf(page()) > 1 ? page() : undefined);
}

export function scrollRegion({ direction, pixels }: ScrollRequest, from: Element | undefined): Scrolled {
  const sign = direction === 'down' ? 1 : -1;
  const clipsContent = from && rangeOf(from) > 1 && getComputedStyle(from).overflowY === 'hidden';
  const region = from ? (clipsContent ? from : (regionAround(from) ?? mainRegion())) : mainRegion();
  if (!region) {
    const point = { x: innerWidth / 2, y: innerHeight / 2 };
    return { how: 'wheel', point, pixels: sign * (pixels ?? innerHeight * PAGE_SHARE) };
  }
  if (region !== page()) region.scrollIntoView({ block: 'nearest', behavior: 'instant' });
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

/** The innermost displayed element that holds all of the text, which may be split over its children. */
function findText(element: Element, wanted: string, frames: ChildFrame[]): { found?: Element; text: string } {
  let text = '';
  if (isFrame(element)) frames.push(childFrameOf(element));
  for (const node of childrenOf(element)) {
    if (node instanceof Text) text += textContentOf(node);
    else if (node instanceof Element && (isRendered(node) || node.localName === 'br')) {
      const inner = findText(node, wanted, frames);
      if (inner.found) return inner;
      text += node.localName === 'br' ? ' ' : inner.text;
    }
  }
  return { text, found: collapseSpaces(text).toLowerCase().includes(wanted) ? element : undefined };
}

/** Scrolls to the first place that shows the text, and says where that is. */
export function scrollToText(text: string): Point | ChildFrame[] {
  const frames: ChildFrame[] = [];
  const wanted = collapseSpaces(text).toLowerCase();
  const { found } = findText(document.body ?? document.documentElement, wanted, frames);
  if (!found) return frames;
  Element.prototype.scrollIntoView.call(found, { block: 'center', inline: 'nearest', behavior: 'instant' });
  // The element may be taller than the view, as a long listing is.
  const range = new Range();
  range.selectNode(found);
  for (const node of childrenOf(found)) {
    const at = node instanceof Text ? node.data.toLowerCase().indexOf(wanted) : -1;
    if (at < 0) continue;
    range.setStart(node, at);
    range.setEnd(node, at + 1);
    break;
  }
  const region = regionAround(found) ?? page();
  const view = region === page() ? viewportBox() : intersection(rectOf(region), viewportBox());
  const { top } = range.getBoundingClientRect();
  if (top < view.top || top > view.bottom)
    region.scrollBy({ top: top - (view.top + view.bottom) / 2, behavior: 'instant' });
  const { x, y } = range.getBoundingClientRect();
  return { x: x + 1, y: y + 1 };
}
