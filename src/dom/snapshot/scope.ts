import type { Box, ReadingWindow } from '../../page/snapshot';
import { areaOf, intersection, viewportBox } from '../geometry';
import { isScrollRegion, overflowOf, overflowsVertically, pageScroller, scrolls } from '../overflow';
import { perTask } from '../per-task';
import { isVirtual } from '../regions';
import { isField } from '../roles';
import { invitesPointer } from '../style-rules';
import { attributeOf, DEEPEST, lineageOf, rectOf } from '../tree';
import { containingBlockOf, hasNoRoom, isClippedAway, isFadedOut, isInTopLayer, type Styled } from '../visibility';
import { isRestylable } from './signals';

/** What a sideways scroll would show is read as if it were in view, which saves a step on most wide tables. */
const SIDEWAYS_REACH = 2000;
export const TOO_DEEP = 'A part here is nested too deeply to read.';
const EVERYWHERE: Box = { left: -1e9, top: -1e9, right: 1e9, bottom: 1e9 };

/** Whether a sideways scroll would show more than a map reads. */
export function goesOnSideways(element: Element, style: CSSStyleDeclaration): boolean {
  if (!scrolls(style.overflowX) || element.scrollWidth <= element.clientWidth || isField(element)) return false;
  const before = Math.abs(element.scrollLeft);
  return (
    Math.max(before, element.scrollWidth - element.clientWidth - before) > SIDEWAYS_REACH || isVirtual(element, true)
  );
}

/** The part of `clip` in which the element's content shows. With `whole`, all that scrolling it would show. */
function clipInside(element: Element, rect: Box, clip: Box, overflow: string, whole: boolean): Box {
  const [across = '', down = across] = overflow.split(' ');
  const inside = intersection(clip, rect);
  if (across === 'visible') Object.assign(inside, { left: clip.left, right: clip.right });
  if (down === 'visible') Object.assign(inside, { top: clip.top, bottom: clip.bottom });
  if (hasNoRoom(element, overflow) || inside.right - inside.left <= 1 || inside.bottom - inside.top <= 1)
    return { ...inside, right: inside.left, bottom: inside.top };
  if (scrolls(across) && element.scrollWidth > element.clientWidth) {
    inside.left = whole ? EVERYWHERE.left : inside.left - SIDEWAYS_REACH;
    inside.right = whole ? EVERYWHERE.right : inside.right + SIDEWAYS_REACH;
  }
  // A script may scroll a pane that hides its overflow.
  const isPane = (): boolean =>
    down === 'hidden' && rect.bottom - rect.top > innerHeight / 2 && overflowsVertically(element);
  return whole && (scrolls(down) || isPane()) ? { ...inside, top: EVERYWHERE.top, bottom: EVERYWHERE.bottom } : inside;
}

/** The areas in which the page, and fixed boxes, can be seen. */
export interface Clips {
  page: Box;
  screen: Box;
  /** Scrolling regions are read to their ends. */
  whole: boolean;
}

/** The page's own area. What is pushed out past its top or left edge cannot be scrolled to. */
function scrollableArea(sideways: number): Box {
  const page = pageScroller();
  const overflow = [document.documentElement, document.body]
    .map((box) => box && getComputedStyle(box).overflowX)
    .find((value) => value !== 'visible');
  const spare =
    overflow === 'hidden' || overflow === 'clip' ? 0 : Math.min(page.scrollWidth - page.clientWidth, sideways);
  const left = getComputedStyle(page).direction === 'rtl' ? -spare : -Math.min(scrollX, sideways);
  return { left, top: -scrollY, right: innerWidth + spare, bottom: Math.max(innerHeight, page.scrollHeight - scrollY) };
}

/** The clips for a window of the frame, or for the whole page without one. */
export function clipsOf(window: ReadingWindow | undefined): Clips {
  if (!window)
    return { page: { ...scrollableArea(Infinity), bottom: EVERYWHERE.bottom }, screen: viewportBox(), whole: true };
  const { top, bottom } = window.reach;
  const page = intersection(scrollableArea(SIDEWAYS_REACH), { ...EVERYWHERE, top, bottom });
  return { page, screen: intersection(viewportBox(), window.reach), whole: false };
}

/** An element as it is laid out, and what its children inherit. Each style that is read costs time, so few are. */
export interface Scope extends Styled {
  parent: Scope | undefined;
  depth: number;
  rect: DOMRect;
  /** What its ancestors leave of `rect`. */
  box: Box;
  inView: boolean;
  /** Where its children in the flow can be seen. */
  flow: Box;
  /** Scrolling would show what `flow` cuts off. */
  scrolled: boolean;
  clipsContent: boolean;
  scrollable: boolean;
  pointer: boolean;
  floating: boolean;
  inert: boolean;
  /** It listens on behalf of its items. */
  delegates?: boolean;
  /** Under a box with columns, where later content is not lower. */
  columns?: boolean;
  /** In a table's row that is read as one line. */
  inTableRow?: boolean;
  /** It or an ancestor has a listener. */
  heard?: boolean;
  legible?: boolean;
}

/** A box this low that an edge cuts through is read whole, so that no row loses its buttons. */
const ROW_HEIGHT = 100;

/** Undefined when nothing in the element can be seen. */
export function enter(element: Element, rect: DOMRect, parent: Scope | undefined, clips: Clips): Scope | undefined {
  const style = getComputedStyle(element);
  const { display } = style;
  if (display === 'none') return undefined;
  const boxed = display !== 'contents';
  if (boxed && isFadedOut(style) && !isRestylable(element)) return undefined;
  const position = boxed ? style.position : 'static';
  if (boxed && isClippedAway(style, position)) return undefined;

  const topLayer = isInTopLayer(element, position);
  const container = topLayer ? undefined : containingBlockOf(parent, position);
  let clip =
    container?.flow ??
    (position === 'fixed' && !(clips.whole && element === document.body) ? clips.screen : clips.page);
  const box = intersection(rect, clip);
  const inView = box.right - box.left > 1 && box.bottom - box.top > 1;
  let scrolled = container?.scrolled ?? position !== 'fixed';
  if (inView && scrolled && rect.height <= ROW_HEIGHT && (rect.top < clip.top || rect.bottom > clip.bottom)) {
    clip = { ...clip, top: Math.min(clip.top, rect.top), bottom: Math.max(clip.bottom, rect.bottom) };
  }
  const overflow = overflowOf(element, style, display);
  const clipsContent = overflow !== 'visible';
  const scrollable = clipsContent && inView && isScrollRegion(element, overflow);
  if (clipsContent) scrolled = scrollable;
  return {
    parent,
    depth: parent ? parent.depth + 1 : 0,
    element,
    style,
    display,
    position,
    rect,
    box,
    inView,
    flow: clipsContent ? clipInside(element, rect, clip, overflow, clips.whole) : clip,
    scrolled,
    clipsContent,
    scrollable,
    topLayer,
    pointer: invitesPointer(style.cursor),
    floating: position === 'fixed' || parent?.floating === true,
    inert: (parent?.inert === true && !topLayer) || attributeOf(element, 'inert') !== null,
    delegates: false,
    columns: parent?.columns,
    inTableRow: parent?.inTableRow,
    heard: parent?.heard,
    legible: undefined,
    struck: undefined,
    background: undefined,
  };
}

const wholeClips = perTask((_page: Document) => clipsOf(undefined));

/** An element's scope when the whole page is read. Pass `parent` when going down a tree. */
export function scopeOf(element: Element, parent?: Scope): Scope | undefined {
  let scope = parent;
  for (const box of parent ? [element] : [...lineageOf(element)].reverse()) {
    scope = enter(box, rectOf(box), scope, wholeClips(document));
    if (!scope || scope.depth > DEEPEST) return undefined;
  }
  return scope;
}

/** Whether what is drawn on the element's box can be seen, also if that box is empty and the drawing sticks out. */
export function isSeen({ inView, rect, box, flow }: Scope): boolean {
  return areaOf(flow) > 0 && (inView || (areaOf(rect) === 0 && box.left <= box.right && box.top <= box.bottom));
}
