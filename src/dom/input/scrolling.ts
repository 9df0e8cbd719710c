import type { Point } from '../../page/browser';
import type { Scrolled, ScrollRequest } from '../../page/frame-acting';
import { findMatches } from '../../page/passages';
import type { ChildFrame } from '../../page/snapshot';
import { drawnLinesOf } from '../editing/drawn-lines';
import { FieldEditor } from '../editing/field-editor';
import { scrollerOf } from '../editing/whole-texts';
import { childFrameOf, isFrame } from '../frame-links';
import { intersection, middleOf, textBoxOf, viewportBox } from '../geometry';
import { editorBoxOf } from '../hidden-fields';
import { isScrollRegion, pageScroller, scrollRangeOf, scrollsSideways } from '../overflow';
import { regionsOnScreen, shownArea, virtualRegions } from '../regions';
import { afterScroll } from '../rendering';
import { holdsSecret } from '../secret-marks';
import type { SnapshotNode } from '../snapshot/nodes';
import { locateText } from '../snapshot/search';
import { elementAt, hasBox, lineageOf, rectOf, textContentOf } from '../tree';
import { nativeScroller, sweep } from './sweeping';

/** Leaves a few lines of the last view in the next, and room for a sticky header. */
const PAGE_SHARE = 0.85;
/** A page that scrolls less than this is an app with a stray margin. */
const MARGIN_PIXELS = 40;
const SWEEP_MS = 4000;
const SAMPLES = [0.5, 0.2, 0.8];

function regionAround(element: Element | null): Element | undefined {
  return [...lineageOf(element)].find((at) => isFrame(at) || isScrollRegion(at));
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

function sidewaysRegion(from: Element | undefined): Element | undefined {
  const around = (element: Element | null): Element | undefined =>
    lineageOf(element).find((at) => isFrame(at) || scrollsSideways(at));
  const [largest] = regionsOnScreen()
    .filter(scrollsSideways)
    .sort((a, b) => shownArea(b) - shownArea(a));
  const page = pageScroller();
  return around(from ?? null) ?? largest ?? (page.scrollWidth > page.clientWidth ? page : undefined);
}

function regionFor({ sideways }: ScrollRequest, from: Element | undefined): Element | undefined {
  if (sideways) return sidewaysRegion(from);
  if (!from) return mainRegion();
  const clipsContent = scrollRangeOf(from) > 1 && getComputedStyle(from).overflowY === 'hidden';
  return clipsContent ? from : (regionAround(from) ?? mainRegion());
}

async function scrollEditor(editor: Element, sign: number, pixels: number | undefined): Promise<Scrolled> {
  const scroller = scrollerOf(editor);
  const moved = await scroller.by(sign * (pixels ?? scroller.size * PAGE_SHARE));
  return {
    how: 'scrolled',
    moved,
    remark: moved ? 'scrolled the editor' : `already at the ${sign > 0 ? 'bottom' : 'top'}`,
  };
}

export async function scrollRegion(request: ScrollRequest, from: Element | undefined): Promise<Scrolled> {
  const { direction, sideways, pixels } = request;
  const sign = direction === 'down' ? 1 : -1;
  if (from && !sideways && editorBoxOf(from)) return scrollEditor(from, sign, pixels);
  const region = regionFor(request, from);
  if (!region) {
    if (sideways) return { how: 'scrolled', moved: false, remark: 'nothing here scrolls sideways' };
    const point = middleOf(from ? intersection(rectOf(from), viewportBox()) : viewportBox());
    return { how: 'wheel', point, pixels: sign * (pixels ?? innerHeight * PAGE_SHARE) };
  }
  if (region !== pageScroller()) region.scrollIntoView({ block: 'nearest', behavior: 'instant' });
  if (isFrame(region)) return { how: 'frame', child: childFrameOf(region) };
  const offset = (): number => (sideways ? region.scrollLeft : region.scrollTop);
  const before = offset();
  const shown = sideways ? Math.min(region.clientWidth, innerWidth) : Math.min(region.clientHeight, innerHeight);
  const step = pixels ?? shown * PAGE_SHARE;
  region.scrollBy({ [sideways ? 'left' : 'top']: sign * step, behavior: 'instant' });
  const moved = Math.round(Math.abs(offset() - before));
  const end = (sideways ? ['right edge', 'left edge'] : ['bottom', 'top'])[sign > 0 ? 0 : 1];
  const remark = moved
    ? `scrolled ${moved} px${moved < Math.floor(step) - 1 ? `, to the ${end}` : ''}`
    : `already at the ${end}`;
  return { how: 'scrolled', moved: moved > 0, remark };
}

/** Scrolls through the regions on screen that build their content as they go, and stops where one has the text. */
async function sweepFor(text: string): Promise<boolean> {
  const deadline = performance.now() + SWEEP_MS;
  for (const { region, sideways } of virtualRegions()) {
    const { scrollLeft: left, scrollTop: top } = region;
    const hasText = (): boolean => findMatches([textContentOf(region) ?? ''], text).length > 0;
    // Text that is there already is unseen.
    if (hasText()) continue;
    if ((await sweep(nativeScroller(region, sideways), hasText, deadline)) === 'found') return true;
    region.scrollTo({ left, top, behavior: 'instant' });
  }
  return false;
}

/** Has an editor draw the line that holds the text. */
async function revealInEditor(editor: HTMLElement, text: string): Promise<boolean> {
  if (holdsSecret(editor)) return false;
  editor.focus({ preventScroll: true });
  const field = new FieldEditor(editor);
  const content = field.read();
  const isDrawn = (): boolean => findMatches([drawnLinesOf(editor)], text).length > 0;
  if (content.kind !== 'code')
    return (await sweep(scrollerOf(editor), isDrawn, performance.now() + SWEEP_MS)) === 'found';
  const at = findMatches([content.text], text)[0]?.offset();
  const placed = at !== undefined && (await field.select({ start: at, end: at }));
  await afterScroll();
  return placed;
}

/** Scrolls to the first place that shows the text and says where that is, or else lists the frames that may hold it. */
export async function scrollToText(
  readPage: () => SnapshotNode[],
  editors: HTMLElement[],
  text: string,
): Promise<Point | ChildFrame[]> {
  const nodes = readPage();
  let place = locateText(nodes, text);
  for (const editor of editors)
    if (!place && (await revealInEditor(editor, text))) place = locateText(readPage(), text) ?? { element: editor };
  if (!place && (await sweepFor(text))) place = locateText(readPage(), text);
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
