// Whether text stands out from what lies behind it.
import { contains, lineageOf, rectOf, rootOf, tagOf } from './tree';

type Colour = [red: number, green: number, blue: number, alpha?: number];

/** Anything less opaque cannot be made out. */
export const FAINTEST = 0.08;

const colours = new Map<string, Colour | undefined>();

let pen: OffscreenCanvasRenderingContext2D | null | undefined;

/** Colours in other spaces, such as `oklch()`, are computed as they are written. Painting one converts it. */
function converted(css: string): Colour | undefined {
  pen ??= new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });
  if (!pen || !css.includes('(')) return undefined;
  pen.clearRect(0, 0, 1, 1);
  pen.fillStyle = css;
  pen.fillRect(0, 0, 1, 1);
  const [red = 0, green = 0, blue = 0, alpha = 0] = pen.getImageData(0, 0, 1, 1).data;
  return alpha === 255 ? [red, green, blue] : [red, green, blue, alpha / 255];
}

export function colourOf(css: string): Colour | undefined {
  if (colours.size > 200) colours.clear();
  if (!colours.has(css))
    colours.set(css, css.startsWith('rgb') ? (css.match(/[\d.]+/g)?.map(Number) as Colour) : converted(css));
  return colours.get(css);
}

export function isOpaque(style: CSSStyleDeclaration): boolean {
  return style.backgroundColor.startsWith('rgb(') && style.opacity === '1';
}

export function paints(style: CSSStyleDeclaration): boolean {
  return style.backgroundImage !== 'none' || style.backgroundColor !== 'rgba(0, 0, 0, 0)';
}

function isAlike(a: Colour, b: Colour): boolean {
  return Math.abs(a[0] - b[0]) + Math.abs(a[1] - b[1]) + Math.abs(a[2] - b[2]) < 24;
}

/** Whether the box paints something other than the ink's own colour. */
function setsOff(style: CSSStyleDeclaration, ink: Colour): boolean {
  const paper = colourOf(style.backgroundColor);
  return paints(style) && (style.backgroundImage !== 'none' || !paper || !isAlike(ink, paper));
}

/** Light text on a light page is usually lying on a picture or a shape that is not its ancestor. */
function liesOnSomething(element: Element, ink: Colour): boolean {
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
        !contains(under, element) &&
        (/^(img|video|canvas|svg)$/.test(tagOf(under)) || setsOff(getComputedStyle(under), ink)),
    );
}

/** An element's style, linked to its ancestors'. */
export interface Painted {
  element: Element;
  style: CSSStyleDeclaration;
  parent: Painted | undefined;
  /** The colour behind its text, once it has been looked up. Null if it is unknown. */
  background?: Colour | null;
}

function backgroundOf(painted: Painted): Colour | null {
  if (painted.background !== undefined) return painted.background;
  const { style, parent } = painted;
  const own = style.backgroundColor;
  if (own !== 'rgba(0, 0, 0, 0)') painted.background = (colourOf(own)?.length === 3 && colourOf(own)) || null;
  else if (parent) painted.background = backgroundOf(parent);
  // A frame shows its parent through, and a dark scheme has a dark canvas.
  else painted.background = window === top && !style.colorScheme.includes('dark') ? [255, 255, 255] : null;
  return painted.background;
}

export function hasContrast(painted: Painted): boolean {
  const { element, style } = painted;
  const ink = colourOf(style.webkitTextFillColor);
  const paper = ink && backgroundOf(painted);
  const blends = paper && isAlike(ink, paper);
  if (!blends && (ink?.[3] ?? 1) > FAINTEST) return true;
  if (style.textShadow !== 'none' || style.webkitTextStrokeWidth !== '0px') return true;
  if (blends) return liesOnSomething(element, ink);
  return lineageOf(element)
    .take(3)
    .some((box) => getComputedStyle(box).backgroundClip === 'text');
}
