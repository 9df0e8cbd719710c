import { perTask } from '../per-task';
import { hasCellRole, headerRowOf, isTableRow, slotsOf } from '../reader/tables';
import { TABLE_ROWS } from '../rows';
import { matches, parentOf, tagOf } from '../tree';

/** None unless the element is a row by its markup. */
export const slotsIn = perTask(
  (element: Element): ReturnType<typeof slotsOf> => (matches(element, TABLE_ROWS) ? slotsOf(element) : []),
);

export function isCell(element: Element): boolean {
  if (/^t[dh]$/.test(tagOf(element)) || hasCellRole(element)) return true;
  const row = parentOf(element);
  return row !== null && isTableRow(row, getComputedStyle(row).display);
}

/** A single heading beside empty cells is a row's own name. */
export function isHeaderRow(row: Element): boolean {
  const cells = [...new Set(slotsIn(row).flatMap(({ cell }) => cell ?? []))];
  const others = cells.filter((cell) => !matches(cell, 'th:not([scope=row]),thead td,[role=columnheader]'));
  const heads = cells.length - others.length;
  return (
    heads > 0 &&
    (others.length === 0 || (heads > 1 && (headerRowOf(row) === row || others.every((cell) => !cell.firstChild))))
  );
}

export function headingsOf(row: Element): string[] {
  return slotsIn(row)
    .map(({ column }) => column())
    .filter(Boolean);
}
