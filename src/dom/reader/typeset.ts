// How a piece of text is set, where that changes what it says.
import { APART, mark, type Setting, withoutMarks } from '../../text/typography';
import { nextOf, previousOf, tagOf } from '../tree';
import type { Styled } from '../visibility';

/** Other text is no exponent, index or part of a price. */
const MAY_BE_INDEX = /^\s*(?:[-+−(]?\d.{0,11}|[-+−a-z])\s*$/i;
const INLINE_LEVELS = 4;

/** The inline boxes around a text, from the innermost. */
function* inlineBoxesOf(holder: Styled): Generator<Styled> {
  let box: Styled | undefined = holder;
  for (let level = 0; box && level < INLINE_LEVELS && /^(inline|contents)/.test(box.display); level++) {
    yield box;
    box = box.parent;
  }
}

/** Its font's size as a share of its parent's. */
function scaleOf({ style, parent }: Styled): number {
  return parent ? Number.parseFloat(style.fontSize) / Number.parseFloat(parent.style.fontSize) : 1;
}

function shiftOf(box: Styled): Setting | undefined {
  const { element, style, position } = box;
  const [tag, align] = [tagOf(element), style.verticalAlign];
  if (tag === 'sup' || align === 'super') return 'raised';
  if (tag === 'sub' || align === 'sub') return 'lowered';
  const rise = Number.parseFloat(align) || (position === 'relative' ? -Number.parseFloat(style.top) : 0);
  if ((!rise && !align.endsWith('top')) || scaleOf(box) > 0.85) return undefined;
  return rise > 2 || align.endsWith('top') ? 'raised' : rise < -2 ? 'lowered' : undefined;
}

/** Whether a gap or another size of type sets the text off from what stands on that side. */
function standsApart(node: Node, holder: Styled, side: 'Left' | 'Right'): boolean {
  const beside = side === 'Left' ? previousOf : nextOf;
  const edged: Styled[] = [];
  let inner = node;
  for (const box of inlineBoxesOf(holder)) {
    if (beside(inner)) break;
    edged.push(box);
    inner = box.element;
  }
  if (!beside(inner) && edged.length < INLINE_LEVELS) return false;
  return edged.some((box) => {
    const { element, style } = box;
    const padding = tagOf(element) === 'mark' ? 0 : Number.parseFloat(style[`padding${side}`]);
    return Number.parseFloat(style[`margin${side}`]) + padding > 3 || Math.abs(scaleOf(box) - 1) > 0.12;
  });
}

/** The line is drawn through an element's content too, unless that is laid out on its own. */
function isStruckOut(box: Styled): boolean {
  const { element, style, display, position, parent } = box;
  const inherits = !display.startsWith('inline-') && position !== 'absolute' && position !== 'fixed';
  box.struck ??=
    tagOf(element) === 'del' ||
    style.textDecorationLine.includes('line-through') ||
    (inherits && parent !== undefined && isStruckOut(parent));
  return box.struck;
}

/** The text with the marks that keep its numbers from running together. `spellOut` turns marks into text. */
export function typesetNumbers(data: string, holder: Styled, node?: Node): string {
  const text = withoutMarks(data);
  if (!holder.display.startsWith('inline')) return text;
  const shift = MAY_BE_INDEX.test(text) ? inlineBoxesOf(holder).map(shiftOf).find(Boolean) : undefined;
  const before = node && /^\d/.test(text) && standsApart(node, holder, 'Left') ? APART : '';
  const after = node && /\d/.test(text.slice(-1)) && standsApart(node, holder, 'Right') ? APART : '';
  return before + (shift ? mark(text, shift) : text) + after;
}

/** The text with all its marks. */
export function typeset(data: string, holder: Styled, node?: Node): string {
  const text = typesetNumbers(data, holder, node);
  return isStruckOut(holder) ? mark(text, 'struck') : text;
}

/** Whether spaces are drawn as they are written, as in code. */
export function keepsSpaces(style: CSSStyleDeclaration): boolean {
  return style.whiteSpaceCollapse === 'preserve' || style.whiteSpaceCollapse === 'break-spaces';
}
