// How an item looks unlike the others of its list: an unread mail, a day that is taken.
import { perTask } from '../per-task';
import { isDeclaredControl } from '../roles';
import { ROW_HEIGHT_LIMIT, ROWS } from '../rows';
import {
  attributeOf,
  hasBox,
  matches,
  nextOf,
  ownChildrenOf,
  parentOf,
  previousOf,
  queryAll,
  rectOf,
  tagOf,
  textContentOf,
} from '../tree';
import { type Appearance, appearanceOf, markupOf } from './appearance';

/** On each side. */
const NEIGHBOURS = 15;
const BUTTONS_OF_A_BAR = 3;
const WEEKS = 7;
const CELLS = 'td,[role=gridcell]';
const NEVER_ITEMS = /^(p|h\d|th|thead|tbody|dt|dd|pre|code|input|select|textarea|img|br|form|b|i|em|strong)$/;
const STATED =
  ':disabled,[aria-selected=true],[aria-checked=true],[aria-pressed=true],[aria-disabled=true],[aria-current]:not([aria-current=false])';
/** Classes that say only how a thing is drawn, or where it stands. */
const STYLING =
  /^(odd|even|first|last|alt|hover|focus(ed)?$|ui$|(bg|text|font|fw|border|opacity|cursor|shadow|ring|line|rounded|flex|col|css|sc|ng|tw|js)(-|$))/;

interface Item extends Appearance {
  element: Element;
  signature: string;
  classes: Set<string>;
}

const markupFor = perTask(markupOf);

function startsWithDay(element: Element): boolean {
  return /^\s*\d\d?(?![\d.,])/.test(textContentOf(element) ?? '');
}

/** The cells of a table differ by column, but those of a calendar are all of a kind. */
export const daysIn = perTask((week: Element): Element[] => {
  const month = parentOf(week);
  if (!month || ownChildrenOf(month)[WEEKS + 1] || week.childElementCount < 5 || week.childElementCount > 8) return [];
  const filled = [...queryAll(month, CELLS)].filter((cell) => textContentOf(cell)?.trim());
  const days = filled.filter(startsWithDay);
  return days.length >= 5 && days.length >= filled.length * 0.8 ? days : [];
});

function siblingsLike(element: Element): Element[] {
  const [before, after] = [previousOf, nextOf].map((step) => {
    const found: Element[] = [];
    for (let node = step(element), left = NEIGHBOURS; node && left > 0; node = step(node)) {
      if (!(node instanceof Element)) continue;
      left--;
      if (tagOf(node) === tagOf(element) && hasBox(node)) found.push(node);
    }
    return found;
  }) as [Element[], Element[]];
  return [...before.reverse(), element, ...after];
}

/** Made from one template: most of their texts stand in the same places. */
function isBuiltAlike(a: Element, b: Element): boolean {
  const [ours, theirs] = [markupFor(a).holders, markupFor(b).holders];
  let shared = 0;
  for (const place of ours.keys()) if (theirs.has(place)) shared++;
  return shared * 2 > Math.max(ours.size, theirs.size);
}

function sharesClass(a: Element, b: Element): boolean {
  const [ours = [], theirs = []] = [a, b].map((one) => attributeOf(one, 'class')?.match(/\S+/g) ?? []);
  return ours.length === 0 || theirs.length === 0 || ours.some((word) => (theirs as string[]).includes(word));
}

function isStacked([first, second]: Element[]): boolean {
  return first !== undefined && second !== undefined && rectOf(first).bottom <= rectOf(second).top + 1;
}

/** The items that the element is one of, if it is one. */
function peersOf(element: Element, display: string): Element[] {
  if (!element.previousElementSibling && !element.nextElementSibling) return [];
  if (matches(element, CELLS)) return daysIn(parentOf(element) ?? element);
  const listed = matches(element, `${ROWS},[role=option],[role=treeitem]`);
  if (!listed && display === 'inline' && !isDeclaredControl(element)) return [];
  const siblings = siblingsLike(element);
  if (
    siblings.length < (listed || element.childElementCount > 1 ? 2 : 3) ||
    rectOf(element).height > (listed ? ROW_HEIGHT_LIMIT : 150)
  )
    return [];
  const isChoice = (one: Element): boolean =>
    isDeclaredControl(one) ? tagOf(one) !== 'a' || display !== 'inline' : getComputedStyle(one).cursor === 'pointer';
  // A pair without list markup is layout, unless each is a record that starts a line.
  if (!listed && siblings.length === 2 && !isStacked(siblings)) return [];
  const peers = siblings.filter((other) => (listed || sharesClass(element, other)) && isBuiltAlike(element, other));
  if (listed || peers.length < 2) return peers;
  // Without list markup: records one below another, or a choice of three or more.
  if (markupFor(element).holders.size > 1 && isStacked(peers)) return peers;
  return peers.length > 2 && (peers.filter(isChoice).length > 1 || peers.every(startsWithDay)) ? peers : [];
}

function commonest(values: string[]): string {
  const groups = [...Map.groupBy(values, (value) => value)];
  return groups.sort(([a, ours], [b, theirs]) => theirs.length - ours.length || Number(!b) - Number(!a))[0]?.[0] ?? '';
}

function isStriped(items: Item[]): boolean {
  return items.length > 3 && items.every(({ background }, at) => background === items[at % 2]?.background);
}

/** For each item, the ways in which it differs. Emphasis is told of those that have it, even if most do. */
function traitsOf(items: Item[]): string[][] {
  const usualBackground = commonest(items.map(({ background }) => background));
  const usualBorder = commonest(items.map(({ border }) => border));
  const places = new Set(items.flatMap(({ texts }) => [...texts.keys()]));
  const at = new Map([...places].map((place) => [place, items.flatMap(({ texts }) => texts.get(place) ?? [])]));
  const usualColours = new Map([...at].map(([place, texts]) => [place, commonest(texts.map(({ colour }) => colour))]));
  return items.map((item) => {
    const texts = [...item.texts];
    const stresses = (how: 'bold' | 'italic'): boolean =>
      texts.some(([place, text]) => text[how] && at.get(place)?.some((other) => !other[how]));
    const recoloured = texts.filter(([place, { colour }]) => colour !== usualColours.get(place));
    // Black and white only follow the background.
    const ink = recoloured.length * 2 > texts.length ? recoloured[0]?.[1].colour.replace('white', '') : '';
    const filled = item.background !== usualBackground && !isStriped(items);
    return [
      stresses('bold') && 'bold',
      stresses('italic') && 'italic',
      item.faded && items.some(({ faded }) => !faded) && 'faded',
      filled && `${item.background || 'no'} background`,
      !filled && Boolean(ink) && `${ink} text`,
      !filled && item.border !== '' && item.border !== usualBorder && `${item.border} border`,
      item.forbidden && items.some(({ forbidden }) => !forbidden) && 'not-allowed cursor',
    ].filter((trait) => typeof trait === 'string');
  });
}

/** The page's own words for the difference: classes that no ordinary item has. */
function classWordsOf({ element, classes }: Item, ordinary: Item[]): string[] {
  const own = [...classes].filter((word) => !STYLING.test(word) && !ordinary.some((item) => item.classes.has(word)));
  const words = own
    .map((word) => word.replace(/^.*(--|__)|^is-/, ''))
    .filter((word) => /^[a-z][a-zA-Z_-]{2,19}$/.test(word));
  const text = textContentOf(element)?.toLowerCase() ?? '';
  return ordinary.length > 0 ? words.filter((word) => !text.includes(word)).slice(0, 2) : [];
}

function compare(peers: Element[]): string[] {
  if (new Set(peers.map((peer) => markupFor(peer).signature)).size < 2) return [];
  // Items with the same markup look the same, so only one of each kind has its styles read.
  const appearances = new Map<string, Appearance>();
  const items = peers.map((element) => {
    const markup = markupFor(element);
    const kind = `${markup.signature} ${[...markup.holders.keys()]}`;
    const appearance = appearances.get(kind) ?? appearanceOf(element, markup);
    appearances.set(kind, appearance);
    return { element, ...markup, ...appearance };
  });
  const traits = traitsOf(items);
  const ordinary = items.filter((_, at) => traits[at]?.length === 0);
  return items.map((item, at) => {
    const own = traits[at] ?? [];
    if (own.length === 0 || ordinary.some(({ signature }) => signature === item.signature)) return '';
    // A state says it better, and the main button of a bar always stands out.
    if ([item.element, item.element.firstElementChild].some((box) => box && matches(box, STATED))) return '';
    if (items.length <= BUTTONS_OF_A_BAR && matches(item.element, '[class*=primary]:is(a,button)')) return '';
    return [...new Set([...own, ...classWordsOf(item, ordinary)])].join(', ');
  });
}

const distinctionsIn = perTask((_page: Document) => new Map<Element, string>());

/** Such as "bold, unread". Empty for an element that is no item, or that looks like the rest. */
export function distinctionOf(element: Element, display: string): string {
  if (!(element instanceof HTMLElement) || NEVER_ITEMS.test(tagOf(element))) return '';
  const known = distinctionsIn(document);
  if (!known.has(element)) {
    const peers = peersOf(element, display).filter((peer) => !matches(peer, 'tr:not(:has(td))'));
    const found = compare(peers);
    for (const [at, peer] of peers.entries()) if (!known.has(peer)) known.set(peer, found[at] ?? '');
  }
  return known.get(element) ?? '';
}
