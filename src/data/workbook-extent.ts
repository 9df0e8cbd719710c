// Measures a workbook before it is parsed, since a small zip can hold more than fits in memory.
import { strFromU8, unzipSync } from 'fflate';
import { parseCellRef, rangeRef } from 'hucre/xlsx';
import { type Notice, notice } from '../notice';
import { fail, ok, type Result } from '../result';
import { TOO_LARGE } from './find-table';
import { LARGEST_UNZIPPED_BYTES, MOST_CELLS, MOST_LINES } from './limits';

/** The opening tag of a cell that has content, with its address. */
const FILLED_CELL = /<(?:\w+:)?c(?=[\s>])(?:[^<>]*?\sr=["'](\w+)["'])?[^<>]*(?<!\/)>/g;
/** An empty entry deflates to a few bytes. A longer one that claims to be empty would be inflated with no bound. */
const LONGEST_EMPTY_ENTRY = 64;

function measure(xml: string): { lines: number; rows: number; columns: number; isAddressed: boolean } {
  const extent = { lines: 0, rows: 0, columns: 0, isAddressed: true };
  let previous = -1;
  for (const [, address] of xml.matchAll(FILLED_CELL)) {
    if (!address) return { ...extent, isAddressed: false };
    const { row, col } = parseCellRef(address);
    if (row !== previous && ++extent.lines > MOST_LINES) break;
    previous = row;
    extent.rows = Math.max(extent.rows, row + 1);
    extent.columns = Math.max(extent.columns, col + 1);
  }
  return extent;
}

/** The range that holds every value. Cells outside it only have a colour or a border, and there may be millions. */
export function filledRange(bytes: Uint8Array): Result<string | undefined, Notice> {
  const names: string[] = [];
  let unzipped = 0;
  unzipSync(bytes, {
    filter({ name, size, originalSize }): boolean {
      names.push(name);
      unzipped += originalSize === 0 && size > LONGEST_EMPTY_ENTRY ? Number.POSITIVE_INFINITY : originalSize;
      return false;
    },
  });
  if (!names.some((name) => /workbook\d*\.xml$/i.test(name))) return fail(notice('table_other_format'));
  if (unzipped > LARGEST_UNZIPPED_BYTES) return fail(TOO_LARGE);
  const parts = unzipSync(bytes, { filter: ({ name }) => /\.xml$/i.test(name) && !/calcChain/i.test(name) });
  const sheets = Object.values(parts).map((part) => measure(strFromU8(part)));
  const cells = sheets.reduce((sum, { rows, columns }) => sum + rows * columns, 0);
  if (sheets.some(({ lines }) => lines > MOST_LINES)) return fail(TOO_LARGE);
  if (cells > MOST_CELLS) return fail(notice('table_too_many_cells', { cells: MOST_CELLS }));
  if (!sheets.every(({ isAddressed }) => isAddressed)) return ok(undefined);
  const last = (size: 'rows' | 'columns'): number => Math.max(1, ...sheets.map((sheet) => sheet[size])) - 1;
  return ok(rangeRef(0, 0, last('rows'), last('columns')));
}
