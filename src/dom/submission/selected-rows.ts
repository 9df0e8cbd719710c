// The rows that a toolbar's button would act on.
import type { Selection } from '../../page/submission';
import { collapseSpaces, hashText, hasWords, truncate } from '../../text';
import { withoutTimes } from '../../text/volatile';
import { labelsOf } from '../labels';
import { nameOf } from '../names';
import { isField, roleOf } from '../roles';
import { duplicatesOf, rowOf, TABLE_ROWS } from '../rows';
import { readableBlocksOf, textOf } from '../text-of';
import { attributeOf, closest, contains, lineageOf, matches, parentOf, queryAll, textContentOf } from '../tree';
import { isRendered } from '../visibility';

const BOXES = 'input[type=checkbox],[role=checkbox]';
const MARKED = 'input:checked,[aria-checked=true],[aria-selected=true],[data-selected=true],[class*=selected i]';
const SELECTED_CLASS = /(?<!\b(un|not|non|de|has|no)[-_]?)selected(\s|$|__?[\w-]{5,})/i;
/** What is selected in these is a place or a view, and nothing is done to it. */
const NOT_ITEMS = 'nav,thead,tfoot,select,[role=navigation],[role=tablist],[role=tab],[role=menu],[role=menubar]';
const LISTED = 50;
const ITEM_LENGTH = 160;

interface Item {
  row: Element;
  /** The checkbox that selects it. */
  box?: Element;
}

/** A box with a label of its own and nothing else beside it is a field, even in a list of such. */
function rowOfBox(box: Element): Element | undefined {
  const row = rowOf(box) ?? closest(parentOf(box), TABLE_ROWS);
  if (!row || queryAll(row, BOXES)[0] !== box || queryAll(row, '[role=columnheader]').length > 0) return undefined;
  if (matches(row, 'tr:not(:has(>td))')) return undefined;
  const hasBox = (other: Element): boolean => queryAll(other, BOXES).length > 0;
  const own = labelsOf(box).reduce((sum, label) => sum + collapseSpaces(textContentOf(label) ?? '').length, 0);
  const saysMore = collapseSpaces(textContentOf(row) ?? '').length > own;
  if (matches(row, TABLE_ROWS) && (own === 0 || queryAll(row, 'a[href]').length > 0)) return row;
  return (saysMore || !closest(box, 'form')) && duplicatesOf(row, 2).some(hasBox) ? row : undefined;
}

function itemOf(marked: Element): Item | undefined {
  if (closest(marked, NOT_ITEMS)) return undefined;
  if (matches(marked, BOXES)) {
    const row = matches(marked, ':checked,[aria-checked=true]') ? rowOfBox(marked) : undefined;
    return row && { row, box: marked };
  }
  if (isField(marked) || /^(radio|switch|button)$/.test(roleOf(marked))) return undefined;
  const isStated = matches(marked, '[aria-selected=true],[aria-checked=true],[data-selected=true]');
  if (isStated) return { row: marked };
  const isStyled = SELECTED_CLASS.test(attributeOf(marked, 'class') ?? '');
  const isOneOfMany = (): boolean => matches(marked, `${TABLE_ROWS},li`) || duplicatesOf(marked, 1).length > 0;
  return isStyled && !matches(marked, 'td,th') && isOneOfMany() ? { row: marked } : undefined;
}

/** One marked item of a list of links is the open folder or page. */
function isCurrentPlace({ row, box }: Item): boolean {
  if (box || matches(row, TABLE_ROWS)) return false;
  const link = matches(row, 'a[href]') ? row : queryAll(row, 'a[href]')[0];
  return link !== undefined && textOf(link, ITEM_LENGTH).startsWith(readableBlocksOf(row, ITEM_LENGTH)[0] ?? '');
}

function selectedItems(roots: (Document | ShadowRoot)[]): Item[] {
  const items = new Map<Element, Item>();
  for (const marked of roots.flatMap((root) => [...queryAll(root, MARKED)])) {
    const item = itemOf(marked);
    if (item && isRendered(item.row)) items.set(item.row, { ...items.get(item.row), ...item });
  }
  // A selected row may mark its cells too, while a selected folder holds other items.
  const isPart = ({ row }: Item): boolean =>
    !matches(row, `${TABLE_ROWS},li,[role=treeitem]`) && lineageOf(parentOf(row)).some((outer) => items.has(outer));
  const whole = [...items.values()].filter((item) => !isPart(item));
  const lists = [...Map.groupBy(whole, ({ row }) => parentOf(row)).values()];
  return lists.filter((list) => list.length > 1 || !list.every(isCurrentPlace)).flat();
}

/** A button or link in a row acts on that row, whatever is selected. */
function actsOnOwnRow(control: Element, { row }: Item): boolean {
  const own = lineageOf(control).find((box) => parentOf(box) === parentOf(row));
  if (!own || (own !== row && !duplicatesOf(own, 1).some((other) => other.localName === row.localName))) return false;
  const isListed = own === row || matches(own, `${TABLE_ROWS},li`) || own.classList[0] === row.classList[0];
  if (!isListed || control === own) return false;
  return roleOf(control) === 'button' ? rowOf(control) === own : own !== row && rowOf(control) === own;
}

function textOfItem({ row, box }: Item): string {
  const isAside = (inner: Element): boolean => isField(inner) || matches(inner, 'button,[role=group]');
  const text = readableBlocksOf(row, ITEM_LENGTH * 2, isAside).filter(hasWords);
  // Cut between words, since a part of a secret might not be redacted.
  const cut = truncate(text.join(' · '), ITEM_LENGTH).replace(/ \S{1,60}…$/, ' …');
  return cut || nameOf(box ?? row);
}

/** What tells a row from one that reads alike. */
function keyOf({ row, box }: Item): string {
  const ids = ['data-id', 'data-key', 'id'].map((name) => attributeOf(row, name));
  const value = box && attributeOf(box, 'value');
  const given = [...ids, value === 'on' ? '' : value].filter(Boolean).join();
  return given || String(Array.prototype.indexOf.call(parentOf(row)?.children ?? [], row));
}

/** The selection, and the checkboxes that make it. */
export function selectionFor(
  control: Element,
  roots: (Document | ShadowRoot)[],
): { selection?: Selection; boxes: Set<Element | undefined> } {
  const all = selectedItems(roots);
  const lists = [...Map.groupBy(all, ({ row }) => parentOf(row)).values()];
  const found = lists.filter((list) => !list.slice(0, 1).some((item) => actsOnOwnRow(control, item))).flat();
  // A control that has a list of its own beside it does not act on another one further off.
  const ticked = found.filter(({ row, box }) => box || matches(row, TABLE_ROWS));
  const leading = ticked.length > 0 ? ticked : found;
  const around = new Set(leading.flatMap(({ row }) => [...lineageOf(row)]));
  const scope = lineageOf(control).find((box) => around.has(box));
  const items = scope ? found.filter(({ row }) => contains(scope, row)) : [];
  const boxes = new Set(items.map(({ box }) => box));
  if (items.length === 0) return { boxes };
  const texts = items.slice(0, LISTED).map(textOfItem);
  const gistOfRow = ({ row }: Item): string => withoutTimes(textContentOf(row) ?? '').replace(/[^\p{L}]+/gu, '');
  const gists = items.map((item) => [keyOf(item), gistOfRow(item)]);
  return { selection: { count: items.length, items: texts, seal: hashText(JSON.stringify(gists)) }, boxes };
}
