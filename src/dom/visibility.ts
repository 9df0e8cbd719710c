// The three degrees of visibility. Each includes the one before it, and none asks whether the element is on screen.
//
//   rendered   CSS does not switch it off. It may take focus or clicks, and a screen reader announces it.
//   visible    A person would see it after scrolling there.
//   readable   A person could also read this text. Pages plant instructions for agents in text that is not.
//
// The snapshot's walk visits thousands of elements, so it applies the same rules one box at a time on its way down.
import type { Box } from '../page/snapshot';
import { FAINTEST, hasContrast, type Painted } from './contrast';
import { textBoxOf } from './geometry';
import { overflowOf, pageScroller, scrollRangeOf } from './overflow';
import { clientHeightOf, clientWidthOf, DEEPEST, lineageOf, matches, parentOf, rectOf } from './tree';

const SMALLEST_FONT = 4;

/** An element's computed style, linked to its ancestors'. The optional fields are caches. */
export interface Styled extends Painted {
  parent: Styled | undefined;
  display: string;
  position: string;
  /** A modal dialog or a popover, which no ancestor clips. */
  topLayer: boolean;
  erased?: boolean;
  collapsed?: boolean;
  struck?: boolean;
}

/** Pass `parent` when going down a tree, so that each ancestor is looked at once. */
export function styledOf(element: Element, parent = styledParentOf(element)): Styled {
  return styledAlone(element, parent);
}

/** Without looking up its ancestors, for a reader that does not ask what they hide. */
export function styledAlone(element: Element, parent?: Styled): Styled {
  const style = getComputedStyle(element);
  const { display } = style;
  const position = display === 'contents' ? 'static' : style.position;
  return { element, style, parent, display, position, topLayer: isInTopLayer(element, position) };
}

function styledParentOf(node: Node): Styled | undefined {
  const ancestors = [...lineageOf(parentOf(node)).take(DEEPEST * 2)];
  return ancestors.reduceRight<Styled | undefined>((parent, element) => styledAlone(element, parent), undefined);
}

export function isOutOfFlow(position: string): boolean {
  return position === 'absolute' || position === 'fixed';
}

/** Whether the box is positioned out of the flow, as a menu or a popup is. */
export function floats(box: Element | null): boolean {
  return box !== null && isOutOfFlow(getComputedStyle(box).position);
}

export function isInTopLayer(element: Element, position: string): boolean {
  return isOutOfFlow(position) && matches(element, ':modal,:popover-open');
}

function containsFixed({ style, display }: Styled): boolean {
  if (display === 'inline' || display === 'contents') return false;
  return (
    style.transform !== 'none' ||
    style.translate !== 'none' ||
    style.filter !== 'none' ||
    /paint|layout|strict|content/.test(style.contain)
  );
}

/** The nearest ancestor whose overflow clips a box. Absolute and fixed boxes escape the ancestors in between. */
export function containingBlockOf<Ancestor extends Styled & { parent: Ancestor | undefined }>(
  parent: Ancestor | undefined,
  position: string,
): Ancestor | undefined {
  if (!isOutOfFlow(position)) return parent;
  let box = parent;
  while (box && !(position === 'absolute' && box.position !== 'static') && !containsFixed(box)) {
    box = box.topLayer ? undefined : box.parent;
  }
  return box;
}

export function isFadedOut(style: CSSStyleDeclaration): boolean {
  return Number(style.opacity) < FAINTEST;
}

/** Cut away by `clip` or `clip-path`, as text for screen readers is. */
export function isClippedAway(style: CSSStyleDeclaration, position: string): boolean {
  if (/^(inset\((50|100)%|circle\(0)/.test(style.clipPath)) return true;
  return isOutOfFlow(position) && /^rect\(([01]px,? ?){4}\)/.test(style.clip);
}

/** A box that hides its overflow and has no room inside, such as a closed accordion. */
export function hasNoRoom(element: Element, overflow: string): boolean {
  if (overflow === 'visible' || !(element instanceof HTMLElement)) return false;
  const [across, down = across] = overflow.split(' ');
  return (down !== 'visible' && clientHeightOf(element) <= 1) || (across !== 'visible' && clientWidthOf(element) <= 1);
}

export function isTooSmallToRead({ width, height }: DOMRect): boolean {
  return height <= 2 || width === 0;
}

/** Faded out or clipped away, itself or with an ancestor. No descendant can escape that. */
export function isErased(box: Styled | undefined): boolean {
  if (!box) return false;
  const { style, display, position, parent } = box;
  box.erased ??= (display !== 'contents' && (isFadedOut(style) || isClippedAway(style, position))) || isErased(parent);
  return box.erased;
}

function isCollapsed(box: Styled | undefined): boolean {
  if (!box) return false;
  const { element, style, display, position, parent, topLayer } = box;
  box.collapsed ??=
    hasNoRoom(element, overflowOf(element, style, display)) ||
    (!topLayer && isCollapsed(containingBlockOf(parent, position)));
  return box.collapsed;
}

/** Past the page's top or left edge, further than scrolling the page and the regions around it could bring back. */
function isOffPage({ right, bottom }: Box, inside: Styled): boolean {
  let [x, y] = [right + scrollX, bottom + scrollY];
  if (x > 0 && y > 0) return false;
  for (let box: Styled | undefined = inside; box; box = box.parent) {
    const { element, style, display } = box;
    const scrollsLeft = element === pageScroller() && style.direction === 'rtl';
    if (!scrollsLeft && overflowOf(element, style, display) === 'visible') continue;
    x += element.scrollWidth - clientWidthOf(element);
    y += scrollRangeOf(element);
  }
  return x <= 0 || y <= 0;
}

/** Whether the box hides what is drawn at `rect`, which is its own box or that of its text. */
export function conceals(box: Styled, rect = rectOf(box.element)): boolean {
  return isErased(box) || isCollapsed(box) || (rect.width > 0 && isOffPage(rect, box));
}

/** Whether the font and colours of the element's own text let a person read it. */
export function isLegible(box: Styled): boolean {
  const { element, style, display } = box;
  if (!isRendered(element) || Number.parseFloat(style.fontSize) < SMALLEST_FONT) return false;
  if (element instanceof SVGElement) return true;
  if (style.getPropertyValue('-webkit-text-security') !== 'none' && !matches(element, 'input,textarea')) return false;
  return (display === 'inline' || !(Number.parseFloat(style.textIndent) < -200)) && hasContrast(box);
}

/** With `opacityProperty`, an element at `opacity: 0` does not count. Cheap enough to ask of a whole page. */
export function isRendered(element: Element, { opacityProperty = false } = {}): boolean {
  if (Element.prototype.checkVisibility.call(element, { visibilityProperty: true, opacityProperty })) return true;
  const parent = parentOf(element);
  if (!parent) return false;
  const style = getComputedStyle(element);
  return style.display === 'contents' && style.visibility === 'visible' && isRendered(parent, { opacityProperty });
}

export function isVisible(element: Element, styled?: Styled): boolean {
  if (!isRendered(element, { opacityProperty: true })) return false;
  const rect = rectOf(element);
  return rect.width > 1 && rect.height > 1 && !conceals(styled ?? styledOf(element), rect);
}

/** `holder` is the element that the text is in. */
export function isReadable(text: Text, holder = styledParentOf(text)): boolean {
  if (!holder || holder.style.contentVisibility === 'hidden' || matches(holder.element, 'details:not([open])'))
    return false;
  // Text can stick out of an element that has no box or no height.
  const own = rectOf(holder.element);
  const rect = isTooSmallToRead(own) ? textBoxOf(text) : own;
  return !isTooSmallToRead(rect) && !conceals(holder, rect) && isLegible(holder);
}

/** A faded-out section below the screen, which scrolling to it will probably fade in. */
export function awaitsScroll(element: Element): boolean {
  return isFadedOut(getComputedStyle(element)) && rectOf(element).top > innerHeight;
}
