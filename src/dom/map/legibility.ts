// Text that is laid out but that nobody can read is where instructions for agents get planted.
import { contains, lineageOf, rectOf, rootOf, tagOf } from '../tree';

type Colour = [red: number, green: number, blue: number, alpha?: number];

const SMALLEST_FONT = 4;
export const FAINTEST = 0.08;

function colourOf(css: string): Colour | undefined {
  return css.startsWith('rgb') ? (css.match(/[\d.]+/g)?.map(Number) as Colour) : undefined;
}

export function isOpaque(style: CSSStyleDeclaration): boolean {
  return style.backgroundColor.startsWith('rgb(') && style.opacity === '1';
}

function paints(style: CSSStyleDeclaration): boolean {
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

/** Judges text colours against their backgrounds, remembering each background for the length of one reading. */
export class Legibility {
  #backgrounds = new Map<Element, Colour | undefined>();

  isLegible(element: Element, style: CSSStyleDeclaration): boolean {
    if (style.visibility !== 'visible' || Number.parseFloat(style.fontSize) < SMALLEST_FONT) return false;
    if (element instanceof SVGElement) return true;
    if (Number.parseFloat(style.textIndent) < -200 && style.display !== 'inline') return false;
    const ink = colourOf(style.webkitTextFillColor);
    if (!ink) return true;
    const paper = this.#backgroundOf(element, style);
    const blends =
      paper && Math.abs(ink[0] - paper[0]) + Math.abs(ink[1] - paper[1]) + Math.abs(ink[2] - paper[2]) < 24;
    if (!blends && (ink[3] ?? 1) > FAINTEST) return true;
    if (style.textShadow !== 'none' || style.webkitTextStrokeWidth !== '0px') return true;
    return blends
      ? liesOnSomething(element)
      : lineageOf(element)
          .take(3)
          .some((box) => getComputedStyle(box).backgroundClip === 'text');
  }

  /** Undefined where it cannot be told. */
  #backgroundOf(element: Element, style = getComputedStyle(element)): Colour | undefined {
    if (this.#backgrounds.has(element)) return this.#backgrounds.get(element);
    const own = style.backgroundColor;
    let colour: Colour | undefined;
    if (own !== 'rgba(0, 0, 0, 0)') colour = own.startsWith('rgb(') ? colourOf(own) : undefined;
    else {
      const [, parent] = lineageOf(element);
      if (parent) colour = this.#backgroundOf(parent);
      // A frame shows its parent through, and a dark scheme has a dark canvas.
      else if (window === top && !style.colorScheme.includes('dark')) colour = [255, 255, 255];
    }
    this.#backgrounds.set(element, colour);
    return colour;
  }
}

/** Cut away by `clip` or `clip-path`, as text for screen readers is. */
export function isClippedAway(style: CSSStyleDeclaration, position: string): boolean {
  if (/^(inset\((50|100)%|circle\(0)/.test(style.clipPath)) return true;
  return (position === 'absolute' || position === 'fixed') && /^rect\(([01]px,? ?){4}\)/.test(style.clip);
}
