// Which cell stands under which column, in tables and in ARIA grids.
import { truncate } from '../../text';
import { perTask } from '../per-task';
import { TABLE_ROWS } from '../rows';
import { seenTextOf } from '../text-of';
import {
  attributeOf,
  childrenOf,
  closest,
  hasBox,
  matches,
  ownChildrenOf,
  parentOf,
  queryAll,
  rectOf,
  tagOf,
  textContentOf,
} from '../tree';

const CELL_ROLES = '[role=cell],[role=gridcell],[role=columnheader],[role=rowheader]';
const TABLES = 'table,[role=table],[role=grid],[role=treegrid]';
const SPANNING = '[rowspan]:not([rowspan="1"]),[aria-rowspan]:not([aria-rowspan="1"])';
const WIDEST_SPAN = 50;
const WRAPPER_LEVELS = 3;
const LINE_HEIGHT = 56;
const LONG_TABLE = 50;
const SAMPLED_ROWS = 30;
const HEADER_LIMIT = 30;

/** One column of one row. A cell that spans fills the slots to its side and below it too. */
export interface Slot {
  cell?: Element;
  from?: 'side' | 'above';
}

/** Two rows whose boxes stand one below the other, column by column. */
function linesUp(row: Element, other: Element | null): boolean {
  if (!other || other.childElementCount !== row.childElementCount || tagOf(other) !== tagOf(row)) return false;
  const theirs = ownChildrenOf(other);
  let edge = -Infinity;
  return [...ownChildrenOf(row)].every((cell, at) => {
    const [{ left, width }, below] = [rectOf(cell), rectOf(theirs[at] as Element)];
    const isNext = width === 0 || left !== edge;
    edge = left;
    return isNext && Math.abs(left - below.left) < 2;
  });
}

/** By its markup, or as one of the single lines of a table that is built from plain boxes. */
export function isTableRow(element: Element, display: string): boolean {
  if (display === 'table-row' || tagOf(element) === 'tr' || attributeOf(element, 'role') === 'row') return true;
  if ((display !== 'flex' && display !== 'grid') || element instanceof HTMLFormElement) return false;
  const { childElementCount, previousElementSibling, nextElementSibling } = element;
  if (childElementCount < 3 || childElementCount > WIDEST_SPAN || rectOf(element).height > LINE_HEIGHT) return false;
  return linesUp(element, previousElementSibling) || linesUp(element, nextElementSibling);
}

/** Of a table of plain boxes, the columns that hold more than an icon or a gap in any of the first rows. */
const filledColumnsIn = perTask((table: Element): Set<number> => {
  const filled = new Set<number>();
  for (const row of Iterator.from(ownChildrenOf(table)).take(SAMPLED_ROWS)) {
    for (const [at, cell] of [...ownChildrenOf(row)].entries())
      if (textContentOf(cell)?.trim() || matches(cell, 'input,select,button,:has(input,select,button)')) filled.add(at);
  }
  return filled;
});

export function hasCellRole(element: Element): boolean {
  return /^(cell|gridcell|columnheader|rowheader)$/.test(attributeOf(element, 'role') ?? '');
}

/** A cell that is not displayed leaves no gap, unlike one that is transparent. */
function cellsOf(box: Element, levels = WRAPPER_LEVELS): Element[] {
  if (levels === WRAPPER_LEVELS && !matches(box, TABLE_ROWS) && getComputedStyle(box).display !== 'table-row') {
    const filled = filledColumnsIn(parentOf(box) ?? box);
    return [...ownChildrenOf(box)].filter((cell, at) => filled.has(at) && hasBox(cell));
  }
  return [...childrenOf(box)].flatMap((child) => {
    if (!(child instanceof Element)) return [];
    const isCell = /^t[dh]$/.test(tagOf(child)) || hasCellRole(child);
    const boxless = !hasBox(child);
    if (boxless && getComputedStyle(child).display !== 'contents') return [];
    if (isCell) return child;
    if (levels > 0 && (boxless || queryAll(child, CELL_ROLES).length > 0)) return cellsOf(child, levels - 1);
    // A grid's row may hold a handle or an indent beside its cells.
    return levels === WRAPPER_LEVELS && queryAll(box, CELL_ROLES).length === 0 ? child : [];
  });
}

function numberIn(cell: Element, name: 'colspan' | 'rowspan' | 'colindex'): number {
  return Number.parseInt(attributeOf(cell, name) ?? attributeOf(cell, `aria-${name}`) ?? '', 10);
}

/** The slots by column number. Columns that a grid has not drawn are holes. */
function place(row: Element, fromAbove: Slot[] = []): Slot[] {
  const slots = fromAbove.slice();
  let column = 0;
  for (const cell of cellsOf(row)) {
    const index = numberIn(cell, 'colindex');
    if (index > 0 && index <= 20_000) column = index - 1;
    while (slots[column]) column++;
    const span = Math.min(numberIn(cell, 'colspan') || 1, WIDEST_SPAN);
    slots[column++] = { cell };
    for (let more = 1; more < span; more++) slots[column++] ??= { cell, from: 'side' };
  }
  return slots;
}

/** For the rows of a section, the slots that cells of earlier rows reach into. */
const spansIn = perTask((section: Element): Map<Element, Slot[]> => {
  const fromAbove = new Map<Element, Slot[]>();
  for (const row of new Set([...queryAll(section, SPANNING)].map((cell) => cell.closest(TABLE_ROWS)))) {
    if (row?.parentElement !== section) continue;
    place(row, fromAbove.get(row)).forEach(({ cell, from }, column) => {
      if (!cell?.parentElement || cell.closest(TABLE_ROWS) !== row) return;
      const span = numberIn(cell, 'rowspan');
      let left = span === 0 ? Infinity : span - 1;
      for (let below = row.nextElementSibling; below && left > 0; below = below.nextElementSibling) {
        if (getComputedStyle(below).display === 'none') continue;
        const slots = fromAbove.get(below) ?? [];
        slots[column] = { cell, from: from ?? 'above' };
        fromAbove.set(below, slots);
        left--;
      }
    });
  }
  return fromAbove;
});

const placedAlone = perTask(place);

/** Looking for spans takes time in a long table, so a row that is as wide as the first rows is taken to be whole. */
const placed = perTask((row: Element): Slot[] => {
  const [own, section] = [placedAlone(row), parentOf(row) ?? row];
  const firsts = [headerRowOf(row), ownChildrenOf(section)[0]].filter((first) => first !== undefined);
  const isWhole =
    ownChildrenOf(section)[LONG_TABLE] && firsts.every((first) => placedAlone(first).length === own.length);
  const fromAbove = isWhole ? undefined : spansIn(section).get(row);
  return fromAbove ? place(row, fromAbove) : own;
});

const headerRowIn = perTask((table: Element): Element | undefined => {
  const rows = table instanceof HTMLTableElement ? (table.tHead?.rows ?? []) : [];
  const header = [...rows].findLast(
    (row) => row.querySelector('th,td:not(:empty)') && !row.querySelector('input[type=text]'),
  );
  const first = Element.prototype.querySelector.call(table, 'th,[role=columnheader]')?.closest(TABLE_ROWS);
  const row =
    header ?? (first && !first.querySelector('td:not(:empty),[role=cell],[role=gridcell]') ? first : undefined);
  return row && closest(row, TABLES) === table ? row : undefined;
});

export function headerRowOf(row: Element): Element | undefined {
  const table = matches(row, TABLE_ROWS) ? closest(row, TABLES) : undefined;
  return table && headerRowIn(table);
}

/** A row's slots, from its first column on, each with the name of its column if the table gives one. */
export function slotsOf(row: Element): (Slot & { column(): string })[] {
  const own = placed(row);
  const headerRow = headerRowOf(row);
  const header = headerRow ? placed(headerRow) : [];
  const drawn = (column: number): boolean =>
    column in own || (header.length > 0 ? column in header : own.length <= WIDEST_SPAN);
  return [...own.keys()].filter(drawn).map((column) => ({
    ...own[column],
    column: () => (headerRow === row ? '' : headingOf(header[column]?.cell)),
  }));
}

const headingOf = perTask((cell: Element | undefined): string =>
  cell && matches(cell, 'th,thead td,[role=columnheader]') ? truncate(seenTextOf(cell), HEADER_LIMIT) : '',
);

/** What a slot says that a cell from above reaches into. A figure that is repeated must not be added up twice. */
export function repeatedTextOf(cell: Element): string {
  const text = truncate(seenTextOf(cell), 100);
  return /\d/.test(text) && !/\p{L}/u.test(text) ? `${text} (as above)` : text;
}
