// Text that is laid out but that nobody can read is where instructions for agents get planted.
import { contains, lineageOf, parentOf, rectOf, rootOf, tagOf } from '../tree';
import { isRendered } from '../visibility';

export type Colour = [red: number, green: number, blue: number, alpha?: number];

const SMALLEST_FONT = 4;
const FAINTEST = 0.08;

const colours = new Map<string, Colour | undefined>();

function colourOf(css: string): Colour | undefined {
  if (colours.size > 200) colours.clear();
  if (!colours.has(css))
    colours.set(css, css.startsWith('rgb') ? (css.match(/[\d.]+/g)?.map(Number) as Colour) : undefined);
  return colours.get(css);
}

export function isOpaque(style: CSSStyleDeclaration): boolean {
  return style.backgroundColor.startsWith('rgb(') && style.opacity === '1';
}

export function isFadedOut(style: CSSStyleDeclaration): boolean {
  return Number(style.opacity) < FAINTEST;
}

/** A section that scrolling down to it will probably fade in. Until it has, its text is as hidden as any. */
export function awaitsScroll(element: Element): boolean {
  const style = getComputedStyle(element);
  return isFadedOut(style) && Number.parseFloat(style.transitionDuration) > 0 && rectOf(element).top > innerHeight;
}

export function paints(style: CSSStyleDeclaration): boolean {
  return style.backgroundImage !== 'none' || style.backgroundColor !== 'rgba(0, 0, 0, 0)';
}

/** Light text on a light page is usually lying on a picture or a shape that is not its ancestor. */
function liesOnSomething(element: Element): boolean {
  for (const box of lineageOf(element)) {
    const style = getComputedStyle(box);
    if (style.backgroundImage !== 'none' || style.mixBlendMode !== 'normal') return true;
    const decorations = ['::before', '::after'].map((pseudo) => getComputedStyle(box, pseudo));
    if (decorations.some((decoration) => decoration.content !== 'none' && paints(decoration))) return true;
    if (isOpaque(style)) break;
  }
  const { left, top, width, height } = rectOf(element);
  return rootOf(element)
    .elementsFromPoint(left + width / 2, Math.min(Math.max(top + height / 2, 0), innerHeight - 1))
    .some(
      (under) =>
        !contains(under, element) && (/^(img|video|canvas|svg)$/.test(tagOf(under)) || paints(getComputedStyle(under))),
    );
}

/** An element, and the way up from it. `background` is filled in as it is found. */
export interface Painted {
  element: Element;
  style: CSSStyleDeclaration;
  parent: Painted | undefined;
  /** Null where it cannot be told. */
  background?: Colour | null;
}

export function paintedOf(element: Element): Painted {
  const parent = parentOf(element);
  return { element, style: getComputedStyle(element), parent: parent ? paintedOf(parent) : undefined };
}

function backgroundOf(painted: Painted): Colour | null {
  if (painted.background !== undefined) return painted.background;
  const { style, parent } = painted;
  const own = style.backgroundColor;
  if (own !== 'rgba(0, 0, 0, 0)') painted.background = (own.startsWith('rgb(') && colourOf(own)) || null;
  else if (parent) painted.background = backgroundOf(parent);
  // A frame shows its parent through, and a dark scheme has a dark canvas.
  else painted.background = window === top && !style.colorScheme.includes('dark') ? [255, 255, 255] : null;
  return painted.background;
}

/** Whether the element's own text can be read. Its `display`, if known, saves some checks. */
export function isLegible(painted: Painted & { display?: string }): boolean {
  const { element, style } = painted;
  if (!isRendered(element) || Number.parseFloat(style.fontSize) < SMALLEST_FONT) return false;
  if (element instanceof SVGElement) return true;
  if (painted.display !== 'inline' && (Number.parseFloat(style.textIndent) < -200 || isClippedAway(style, 'static')))
    return false;
  const ink = colourOf(style.webkitTextFillColor);
  const paper = ink && backgroundOf(painted);
  const blends = paper && Math.abs(ink[0] - paper[0]) + Math.abs(ink[1] - paper[1]) + Math.abs(ink[2] - paper[2]) < 24;
  if (!blends && (ink?.[3] ?? 1) > FAINTEST) return true;
  if (style.textShadow !== 'none' || style.webkitTextStrokeWidth !== '0px') return true;
  if (blends) return liesOnSomething(element);
  return lineageOf(element)
    .take(3)
    .some((box) => getComputedStyle(box).backgroundClip === 'text');
}

/** Cut away by `clip` or `clip-path`, as text for screen readers is. */
export function isClippedAway(style: CSSStyleDeclaration, position: string): boolean {
  if (/^(inset\((50|100)%|circle\(0)/.test(style.clipPath)) return true;
  return (position === 'absolute' || position === 'fixed') && /^rect\(([01]px,? ?){4}\)/.test(style.clip);
}
