import { perTask } from '../per-task';
import { hasCellRole, headerRowOf, isTableRow, slotsOf } from '../reader/tables';
import { matches, parentOf, tagOf } from '../tree';

/** None unless the element is a row by its markup. */
export const slotsIn = perTask(
  (element: Element): ReturnType<typeof slotsOf> => (matches(element, 'tr,[role=row]') ? slotsOf(element) : []),
);

export function isCell(element: Element): boolean {
  if (/^t[dh]$/.test(tagOf(element)) || hasCellRole(element)) return true;
  const row = parentOf(element);
  return row !== null && isTableRow(row, getComputedStyle(row).display);
}

export function isHeaderRow(row: Element): boolean {
  const cells = slotsIn(row).flatMap(({ cell }) => cell ?? []);
  const heads = cells.filter((cell) => matches(cell, 'th:not([scope=row]),[role=columnheader]'));
  return (
    headerRowOf(row) === row || (heads.length > 0 && cells.every((cell) => heads.includes(cell) || !cell.firstChild))
  );
}

export function headingsOf(row: Element): string[] {
  return slotsIn(row)
    .map(({ column }) => column())
    .filter(Boolean);
}
