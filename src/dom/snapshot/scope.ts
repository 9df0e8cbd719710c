import { attributeOf, matches } from '../tree';
import { type Box, intersection } from '../visibility';
import { clipInside, holdsFixed, isScrollRegion, overflowOf } from './clipping';
import { isClippedAway, isFadedOut, type Painted } from './legibility';
import { invitesPointer, isRestylable } from './signals';

/** Where the page, and where fixed boxes, can be seen. */
export interface Clips {
  page: Box;
  screen: Box;
  /** Scrolling regions are read to their ends. */
  whole: boolean;
}

/** An element as it is laid out, and what its children inherit. Each style that is read costs time, so few are. */
export interface Scope extends Painted {
  parent: Scope | undefined;
  display: string;
  position: string;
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
  topLayer: boolean;
  pointer: boolean;
  floating: boolean;
  inert: boolean;
  /** It listens on behalf of its items. */
  delegates?: boolean;
  /** Under a box with columns, where later content is not lower. */
  columns?: boolean;
  legible?: boolean;
}

/** A box this low that an edge cuts through is read whole, so that no row loses its buttons. */
const ROW_HEIGHT = 100;

/** Positioned boxes escape the clips between them and their containing block. */
function containingScope(parent: Scope | undefined, position: string): Scope | undefined {
  if (position !== 'absolute' && position !== 'fixed') return parent;
  let scope = parent;
  while (
    scope &&
    !(position === 'absolute' && scope.position !== 'static') &&
    !holdsFixed(scope.style, scope.display)
  ) {
    scope = scope.topLayer ? undefined : scope.parent;
  }
  return scope;
}

/** Undefined when nothing in the element can be seen. */
export function enter(element: Element, rect: DOMRect, parent: Scope | undefined, clips: Clips): Scope | undefined {
  const style = getComputedStyle(element);
  const { display } = style;
  if (display === 'none') return undefined;
  const boxed = display !== 'contents';
  if (boxed && isFadedOut(style) && !isRestylable(element)) return undefined;
  const position = boxed ? style.position : 'static';
  const detached = position === 'absolute' || position === 'fixed';
  if (position !== 'static' && isClippedAway(style, position)) return undefined;

  const topLayer = detached && matches(element, ':modal,:popover-open');
  const container = topLayer ? undefined : containingScope(parent, position);
  let clip = container?.flow ?? (position === 'fixed' ? clips.screen : clips.page);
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
    legible: undefined,
    background: undefined,
  };
}
