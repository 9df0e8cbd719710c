// The rows that a list has drawn now.
import { BUSY_MESSAGE } from '../../lexicon/dom';
import { isSameRow, type ListReading, type ListRow, type RowMark, type RowPattern } from '../../page/collecting';
import { hashText, hasWords, truncate } from '../../text';
import { withoutAges } from '../../text/volatile';
import { isWebUrl } from '../../url';
import { frameUrl } from '../frame-url';
import { isScrollRegion, overflowOf, pageScroller, scrollRangeOf } from '../overflow';
import { isDeclaredControl } from '../roles';
import { closest, descendantsOf, lineageOf, matches, parentOf, queryAll, rectOf, tagOf } from '../tree';
import { awaitsScroll, isVisible } from '../visibility';
import { overlapOf } from './alignment';
import { entriesIn } from './containers';
import { readField, readFields } from './field-path';
import { featuresOf, rawTextOf, shownChildElementsOf, signatureOfElement } from './shapes';
import { isHeaderRow, slotsIn } from './table-cells';
import { linesOf } from './values';

const KEYED_TEXT = 2000;
/** Less space beside the drawn rows is padding. */
const ROOM_PIXELS = 150;
const SPINNERS = '[aria-busy=true],[role=progressbar]:not([aria-valuenow]),progress:not([value])';

type Entry = { row: ListRow } | { skipped: ListReading['skipped'][number] } | 'placeholder' | 'nothing';

/** A row with `display: contents` has no box of its own. */
function boxOf(element: Element): DOMRect {
  const box = rectOf(element);
  const [child] = box.width + box.height === 0 ? shownChildElementsOf(element) : [];
  return child ? boxOf(child) : box;
}

/** A list with a scroll bar of its own making hides its overflow. */
function scrollsRows(box: Element): boolean {
  if (scrollRangeOf(box) <= 4) return false;
  return (
    isScrollRegion(box) ||
    (scrollRangeOf(box) > ROOM_PIXELS && overflowOf(box, getComputedStyle(box)).endsWith('hidden'))
  );
}

function contentOriginOf(scroller: Element): { top: number; left: number } {
  const { top, left } = scroller === pageScroller() ? { top: 0, left: 0 } : rectOf(scroller);
  return { top: top - scroller.scrollTop, left: left - scroller.scrollLeft };
}

/** A heading, a pager or a lone button between the rows is no row that went unread. */
function isFurniture(element: Element, text: string): boolean {
  const [holder] = [...descendantsOf(element).take(6)].filter(
    (inner) =>
      (matches(inner, 'h1,h2,h3,h4,h5,h6,[role=heading],nav,caption') ||
        (isDeclaredControl(inner) && tagOf(inner) !== 'a')) &&
      rawTextOf(inner, KEYED_TEXT) === text,
  );
  return holder !== undefined;
}

/** "Loading…", but not "Loading dock". */
function isPlaceholderText(text: string): boolean {
  return BUSY_MESSAGE.test(text) && /(…|\.\.\.|^loading|^加载中)$/i.test(text);
}

function entryOf(members: Element[], pattern: RowPattern, origin: { top: number; left: number }): Entry {
  const [head] = members;
  if (!head || isHeaderRow(head) || closest(head, 'tfoot')) return 'nothing';
  if (pattern.header && members.map((member) => rawTextOf(member, 200)).join(' ') === pattern.header) return 'nothing';
  const text = members.map((member) => rawTextOf(member, KEYED_TEXT)).join(' ');
  if (hasWords(text) && awaitsScroll(head)) return 'placeholder';
  const isRun = pattern.grouping === 'run';
  const values = readFields(pattern.fields, members, isRun);
  const filled = values.cells.filter(Boolean).length;
  const url = (pattern.link && readField(pattern.link, members, isRun)) || '';
  if (!url && filled < 2 && isPlaceholderText(text)) return 'placeholder';
  const slots = slotsIn(head);
  const isBanner =
    pattern.grouping === 'single' && slots.length > 1 && slots.slice(1).every(({ from }) => from === 'side');
  const isAlike = (): boolean =>
    slots.length > 1 ||
    typeof pattern.grouping === 'number' ||
    (tagOf(head) === pattern.tag && overlapOf(pattern.members[0] ?? [], featuresOf(head)) >= 0.5) ||
    (filled > 0 && signatureOfElement(head) === pattern.signature);
  const isFull =
    filled > pattern.fields.length / 2 &&
    (filled > 1 || (tagOf(head) === pattern.tag && pattern.fields.some(({ path }) => path.length > 1)));
  const key = hashText(`${withoutAges(`${text} ${values.cells}`)} ${url}`);
  // A row may lack every value that was asked for, and still be a row.
  if (!isBanner && (isFull || ((filled > 0 || (hasWords(text) && isVisible(head))) && isAlike()))) {
    const box = boxOf(head);
    const [top, left] = [Math.round(box.top - origin.top), Math.round(box.left - origin.left)];
    return { row: { ...values, key, url: isWebUrl(url) ? url : '', top, left } };
  }
  const shown = members
    .map((member) => linesOf(member, { source: 'plain' }))
    .join(' ')
    .replaceAll('\n', ' ');
  return hasWords(shown) && !isFurniture(head, text)
    ? { skipped: { key, text: truncate(shown, KEYED_TEXT) } }
    : 'nothing';
}

/** A list that recycles its rows moves them about, and leaves their order in the markup as it was. */
function inDrawnOrder(entries: Element[][]): Element[][] {
  const probe = entries[entries.length >> 1]?.[0];
  const style = probe && getComputedStyle(probe);
  if (!style || (style.position !== 'absolute' && style.transform === 'none')) return entries;
  const placed = entries.map((members) => ({ members, box: boxOf(members[0] ?? probe) }));
  return placed
    .sort((a, b) => Math.round(a.box.top - b.box.top) || a.box.left - b.box.left)
    .map(({ members }) => members);
}

/** A spinner, or a word such as "Loading", in or just below the list. */
function isLoadingAround(container: Element): boolean {
  const boxes = [...lineageOf(container).take(3)];
  const below = boxes.flatMap(({ nextElementSibling }) => nextElementSibling ?? []);
  const spinners = [...boxes.slice(0, 1), ...below].flatMap((box) => [...queryAll(box, SPINNERS)]);
  const saysSo = (box: Element): boolean => matches(box, SPINNERS) || isPlaceholderText(rawTextOf(box, 60));
  return (
    boxes.some((box) => matches(box, SPINNERS)) ||
    [...spinners, ...below.filter(saysSo)].some((sign) => isVisible(sign))
  );
}

function isSamePlace(a: RowMark, b: RowMark): boolean {
  return Math.abs(a.top - b.top) <= 2 && Math.abs(a.left - b.left) <= 2;
}

function scrollOf(scroller: Element, drawn: Element[], indexOf: (element: Element) => number): ListReading['scroll'] {
  const [first, last] = [drawn[0], drawn.at(-1)];
  const container = last && parentOf(last);
  if (!first || !last || !container) return undefined;
  const origin = contentOriginOf(scroller);
  const [start, end] = [boxOf(first), boxOf(last)];
  const isPage = scroller === pageScroller();
  const view = Math.min(scroller.clientHeight, innerHeight);
  const left = Math.floor(scrollRangeOf(scroller) - scroller.scrollTop);
  // The last row goes to the top, below a sticky header. With no row further down, a screen at a time.
  const toLast = end.top - origin.top - scroller.scrollTop - view / 4;
  const around = rectOf(parentOf(container) ?? container);
  const [from, to] = isPage ? [around.top, around.bottom] : [origin.top, origin.top + scroller.scrollHeight];
  return {
    index: indexOf(isPage ? container : scroller),
    top: Math.ceil(scroller.scrollTop),
    step: left <= 1 ? 0 : Math.ceil(Math.min(left, toLast > view / 4 ? toLast : view * 0.75)),
    roomAbove: start.top - from > ROOM_PIXELS,
    roomBelow: to - end.bottom > ROOM_PIXELS,
  };
}

/** Reads from the last row up, and stops at those in `after`, so that a list that grows is not read over and over. */
export function readRows(
  containers: Element[],
  pattern: RowPattern,
  after: RowMark[],
  indexOf: (element: Element) => number,
): ListReading {
  const entries = inDrawnOrder(containers.flatMap((container) => entriesIn(container, pattern)));
  const holder = entries.at(-1)?.[0];
  const scroller = lineageOf(holder ? parentOf(holder) : null).find(scrollsRows) ?? pageScroller();
  const origin = contentOriginOf(scroller);
  const known = new Map<number, Entry>();
  const entryAt = (at: number): Entry => {
    const entry = known.get(at) ?? entryOf(entries[at] ?? [], pattern, origin);
    known.set(at, entry);
    return entry;
  };
  const rowAt = (at: number): ListRow | undefined => {
    const entry = entryAt(at);
    return typeof entry === 'object' && 'row' in entry ? entry.row : undefined;
  };
  const endsKnown = (at: number): boolean => {
    const [row, last] = [rowAt(at), after.at(-1)];
    if (!row || !last || !isSamePlace(row, last)) return false;
    const wanted = [...after];
    for (let back = at; back >= 0 && wanted.length > 0; back--) {
      const earlier = rowAt(back);
      const mark = earlier && wanted.pop();
      if (earlier && mark && !isSameRow(earlier, mark)) return false;
    }
    return true;
  };
  let from = entries.length - 1;
  while (from >= 0 && !endsKnown(from)) from--;

  const reading: ListReading = { url: frameUrl(), rows: [], continues: from >= 0, skipped: [], groups: 0, busy: false };
  const drawn: Element[] = entries[from]?.slice(0, 1) ?? [];
  for (let at = from + 1; at < entries.length; at++) {
    const entry = entryAt(at);
    if (entry === 'nothing') continue;
    if (entry === 'placeholder') {
      reading.busy = true;
      // The rows behind a gap wait until it is filled. One above the first row has been scrolled past.
      if (drawn.length > 0) break;
    } else if ('skipped' in entry) reading.skipped.push(entry.skipped);
    else {
      reading.rows.push(entry.row);
      drawn.push(...(entries[at]?.slice(0, 1) ?? []));
    }
  }
  const last = containers.at(-1);
  if (last && reading.rows.length === 0) reading.busy ||= isLoadingAround(last);
  reading.groups = new Set(drawn.map((row) => closest(row, 'table,ul,ol,section') ?? document.body)).size;
  return { ...reading, scroll: scrollOf(scroller, drawn, indexOf) };
}
