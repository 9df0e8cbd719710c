// The rows and messages behind a snapshot's lines. Routines read values from them, and tell how a step went.
import type { PageMessage, PageRecords, PageRow } from '../../page/snapshot';
import { collapseSpaces } from '../../text';
import { childElementsOf, signatureOfElement } from '../collecting/shapes';
import { isHeaderRow, slotsIn } from '../collecting/table-cells';
import { linesOf } from '../collecting/values';
import { ERROR_MESSAGES, messageIn } from '../input/form-errors';
import { duplicatesOf, ROW_HEIGHT_LIMIT, ROWS, rowOf, TABLE_ROWS } from '../rows';
import { closest, contains, matches, parentOf, queryAll, rectOf, tagOf } from '../tree';
import type { SnapshotNode } from './nodes';

const ERRORS = `${ERROR_MESSAGES},[class*=danger i],[class*=negative i][class*=message i]`;
const ALERTS = '[role=alert],[role=status]';

function cellText(cell: Element): string {
  const text = linesOf(cell, { source: 'plain' });
  const [field, another] = text ? [] : queryAll(cell, 'input:not([type=hidden]),select,textarea');
  return collapseSpaces(field && !another ? linesOf(field, { source: 'field' }) : text);
}

function recordOf(row: Element): PageRow | undefined {
  const slots = slotsIn(row);
  if (slots.length > 0 && isHeaderRow(row)) return undefined;
  const list = `${signatureOfElement(parentOf(row) ?? row)} > ${tagOf(row)}`;
  if (slots.length < 2) return { list, cells: linesOf(row, { source: 'plain' }).split('\n') };
  // One cell across the table is a heading or a note, such as "No results".
  if (slots.slice(1).every(({ from }) => from === 'side')) return undefined;
  const columns = slots.map(({ column }) => column());
  const cells = slots.map(({ cell, from }) => (cell && from !== 'side' ? cellText(cell) : ''));
  return { list, cells, columns: columns.some(Boolean) ? columns : undefined };
}

/** Of a table's row, a list in one of its cells is only a part. */
function rowAround(element: Element): Element | undefined {
  const inTable = closest(element, TABLE_ROWS);
  if (inTable && rectOf(inTable).height <= ROW_HEIGHT_LIMIT) return inTable;
  const row = matches(element, ROWS) ? element : rowOf(element);
  return row && rectOf(row).height <= ROW_HEIGHT_LIMIT ? row : undefined;
}

/** A row that is too tall to be known for one by itself is known by its siblings. */
function withSiblings(rows: Set<Element>): Set<Element> {
  const lists = new Map([...rows].map((row) => [parentOf(row), row]));
  const whole = [...lists].flatMap(([list, row]) => {
    const like = new Set([row, ...duplicatesOf(row, Number.POSITIVE_INFINITY)]);
    return childElementsOf(list ?? row).filter((child) => like.has(child) || rows.has(child));
  });
  return new Set([...whole, ...rows]);
}

function rowsOf(nodes: SnapshotNode[], mostRows = Number.POSITIVE_INFINITY): PageRow[] {
  const rows = new Set<Element>();
  let last: Element | undefined;
  for (const { element } of nodes) {
    if (rows.size >= mostRows) break;
    if ((last && contains(last, element)) || closest(element, 'nav,[role=navigation]')) continue;
    last = rowAround(element);
    if (last) rows.add(last);
  }
  return [...(Number.isFinite(mostRows) ? rows : withSiblings(rows))]
    .flatMap((row) => recordOf(row) ?? [])
    .filter(({ cells }) => cells.some(Boolean));
}

function messagesOf(nodes: SnapshotNode[]): PageMessage[] {
  const boxes = nodes.flatMap(
    ({ kind, element }) => (kind === 'text' && closest(element, `${ERRORS},${ALERTS}`)) || [],
  );
  return [...new Set(boxes)]
    .map((box) => ({ text: messageIn(box), isError: matches(box, ERRORS) || matches(parentOf(box) ?? box, ERRORS) }))
    .filter(({ text }) => text);
}

/** Without `mostRows`, the nodes are those of the whole page. */
export function recordsOf(nodes: SnapshotNode[], mostRows?: number): PageRecords {
  const shown = nodes.filter(({ kind }) => kind === 'text' || kind === 'control');
  return { rows: rowsOf(shown, mostRows), messages: messagesOf(shown) };
}
