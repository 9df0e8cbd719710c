// The text that a style sheet puts before and after an element: a diff's signs, line numbers, a currency, a label.
import { truncate } from '../../text';
import { hasGeneratingRule } from '../style-rules';
import { childrenOf, matches, rectOf } from '../tree';
import { isErased, isLegible, isOutOfFlow, type Styled } from '../visibility';
import { counterAt, formatCount, ordinalOf, type Pseudo } from './counters';
import { typeset } from './typeset';

const LIMIT = 100;
/** Longer text outside the flow is a tooltip. */
const OUT_OF_FLOW_LIMIT = 24;
const STRING = String.raw`"((?:[^"\\]|\\.)*)"`;
const TOKEN = new RegExp(
  String.raw`${STRING}|(counters?)\(([^,)]+)(?:, ${STRING})?(?:, ([^)]+))?\)|[\w-]+\((?:${STRING}|[^)"])*\)|/.*`,
  'g',
);
/** Anything else without letters or digits is an ornament, or a glyph of an icon font. */
const SIGN = /[-+−±%‰*✓✔✗✘★☆\p{Sc}]/u;

function unescaped(text: string): string {
  return text.replace(/\\([\da-f]{1,6}) ?|\\(.)/g, (_, code?: string, char?: string) =>
    code ? String.fromCodePoint(Number.parseInt(code, 16)) : (char ?? ''),
  );
}

/** The browser has filled in `attr()`, but not the counters. */
function contentOf(element: Element, pseudo: Pseudo, content: string): string {
  const parts = [...content.matchAll(TOKEN)].map(([, text = '', counter, name = '', glue = '', style = 'decimal']) => {
    if (!counter) return unescaped(text);
    const values = counterAt(element, pseudo, name, counter === 'counters');
    return values.map((value) => formatCount(value, style)).join(unescaped(glue));
  });
  return parts
    .join('')
    .replace(/\p{Co}/gu, '')
    .replace(/\s+/g, ' ');
}

/** The text that the element's own content has at one end. */
function edgeOf(element: Element, pseudo: Pseudo): string {
  let node: Node | null = element;
  while (node instanceof Element) node = pseudo === '::after' ? node.lastChild : node.firstChild;
  const text = node instanceof Text ? node.data.trim() : '';
  return pseudo === '::after' ? text.slice(-2) : text.slice(0, 2);
}

/** Asking for a pseudo-element's style is slow, so without the rules only the likeliest elements are asked. */
function mayHaveText(element: Element): boolean {
  const known = hasGeneratingRule(element);
  if (known !== undefined) return known;
  const children = childrenOf(element);
  const [first] = children;
  if (!first || (children.length === 1 && first instanceof Text && /\d/.test(first.data))) return true;
  return matches(element, 'li,td,h2,h3,pre *,td>code,[role=cell],[role=gridcell]');
}

function isShown(box: Styled, text: string): boolean {
  const { element, style, position } = box;
  if (style.display === 'none' || style.visibility !== 'visible' || isErased(box) || !isLegible(box)) return false;
  const far = (length: string): boolean => Math.abs(Number.parseFloat(length)) > 900;
  if (far(style.marginLeft) || (position !== 'static' && (far(style.left) || far(style.top)))) return false;
  if (/^matrix\(0(\.0\d*)?, 0,/.test(style.transform) || style.scale === '0') return false;
  if (style.overflow !== 'visible' && [style.width, style.height].some((side) => Number.parseFloat(side) <= 1))
    return false;
  if (!/\p{L}/u.test(text)) return true;
  return rectOf(element).height > 2 && (!isOutOfFlow(position) || text.length <= OUT_OF_FLOW_LIMIT);
}

function saysSomething(text: string, { style, parent }: Styled, touchesNumber: boolean, inControl: boolean): boolean {
  if (/\p{N}/u.test(text) || (touchesNumber && (SIGN.test(text) || /^[().,:<>≤≥~≈°]$/.test(text.trim())))) return true;
  // A control's icons are left to its name, which takes them up only when it has no words.
  if (inControl) return false;
  // Some icon fonts draw single letters as pictures.
  return (
    SIGN.test(text) || /\p{L}{2}/u.test(text) || (/\p{L}/u.test(text) && style.fontFamily === parent?.style.fontFamily)
  );
}

/** With its marks, and with a space on each side where it does not touch its neighbour. */
export function generatedTextOf(host: Styled, pseudo: Pseudo, inControl = (): boolean => false): string {
  const { element } = host;
  if (!mayHaveText(element)) return '';
  const style = getComputedStyle(element, pseudo);
  if (!/^("|counter)/.test(style.content)) return '';
  const text = truncate(contentOf(element, pseudo, style.content), LIMIT);
  if (!text.trim()) return '';
  const { display, position } = style;
  const box: Styled = { element, style, parent: host, display, position, topLayer: false };
  const edge = edgeOf(element, pseudo);
  if (!saysSomething(text, box, /\d/.test(edge), inControl()) || !isShown(box, text)) return '';
  const side = pseudo === '::after' ? 'Left' : 'Right';
  const gap = Number.parseFloat(style[`margin${side}`]) + Number.parseFloat(style[`padding${side}`]) > 3;
  const touches = display === 'inline' && !gap && !/\p{L}{2}/u.test(text) && !(/\d/.test(text) && /\p{L}/u.test(edge));
  const marked = typeset(text, box);
  return touches ? marked : ` ${marked} `;
}

/** "3." for the third item of a numbered list, and nothing for a bullet. */
export function itemNumberOf(box: Styled): string {
  const { element, style, display } = box;
  if (display !== 'list-item') return '';
  const custom = generatedTextOf(box, '::marker').trim();
  if (custom || !formatCount(1, style.listStyleType) || !isLegible(box)) return custom;
  const ordinal = element instanceof HTMLLIElement ? ordinalOf(element) : undefined;
  return ordinal === undefined ? '' : `${formatCount(ordinal, style.listStyleType)}.`;
}
