import { cellRef, readXlsx, type Sheet as Worksheet } from 'hucre/xlsx';
import { type Notice, notice } from '../notice';
import { fail, ok, type Result } from '../result';
import { findTable } from './find-table';
import { tidy } from './read-table';
import type { Line, Remark, Table } from './sheet';
import { type CellFormat, cellFormat, serialOf } from './workbook-cells';
import { filledRange } from './workbook-extent';

/** Text such as "1.234", which may have decimals or thousands. */
const AMBIGUOUS_NUMBER = /^\D*\d{1,3}[.,]\d{3}\D*$/;

interface Grid extends Pick<Table, 'remarks' | 'decimalMark'> {
  rows: string[][];
}

function gridOf({ rows, cells }: Worksheet, is1904: boolean): Grid {
  const grid: Grid = { rows: [], remarks: [], decimalMark: '.' };
  const formats = new Map<string, CellFormat>();
  const prices = new Map<number, { row: number; currency: string }[]>();
  const remarkOnce = (kind: Remark['kind'], row: number, column: number): void => {
    if (!grid.remarks.some((other) => other.kind === kind))
      grid.remarks.push({ kind, line: row + 1, text: cellRef(row, column) });
  };
  grid.rows = rows.map((values, row) =>
    values.map((value, column) => {
      if (typeof value === 'boolean') return value ? 'TRUE' : 'FALSE';
      if (typeof value === 'string') {
        if (AMBIGUOUS_NUMBER.test(value)) grid.decimalMark = undefined;
        return tidy(value);
      }
      const cell = cells?.get(`${row},${column}`);
      if (value === null) {
        if (cell?.formula !== undefined) remarkOnce('uncalculated', row, column);
        return '';
      }
      const number = value instanceof Date ? serialOf(value, is1904) : value;
      // The built-in formats of East Asian dates and times come with no pattern.
      const pattern = cell?.style?.numFmt ?? (value instanceof Date ? (number < 1 ? 'h:mm:ss' : 'y-m-d') : 'General');
      const format = formats.get(pattern) ?? cellFormat(pattern, is1904);
      formats.set(pattern, format);
      if (Math.abs(number) >= 1e15) remarkOnce('rounded', row, column);
      const { currency } = format;
      if (currency && !prices.get(column)?.push({ row, currency })) prices.set(column, [{ row, currency }]);
      return format.spell(number);
    }),
  );
  // A column's one currency is a matter of looks, but dollars must not be added to euros.
  for (const [column, list] of prices)
    for (const { row, currency } of list.some((price) => price.currency !== list[0]?.currency) ? list : [])
      grid.rows[row]?.splice(column, 1, `${grid.rows[row][column]} ${currency}`);
  return grid;
}

/** A label that is merged down belongs to each of its rows. An amount is given once, or it would be added twice. */
function fillMerged(rows: string[][], sheet: Worksheet): void {
  for (const { startRow, endRow, startCol } of sheet.merges ?? []) {
    const text = rows[startRow]?.[startCol] ?? '';
    const isLabel =
      typeof sheet.rows[startRow]?.[startCol] !== 'number' || rows[startRow]?.findIndex(Boolean) === startCol;
    for (const cells of isLabel ? rows.slice(startRow + 1, endRow + 1) : [])
      if (cells.some(Boolean)) cells[startCol] = text;
  }
}

function readSheet(sheet: Worksheet, is1904: boolean, variables: string[]): Result<Table, Notice> | undefined {
  const { rows, remarks, decimalMark } = gridOf(sheet, is1904);
  fillMerged(rows, sheet);
  const lines = rows.flatMap((cells, at): Line[] =>
    cells.some(Boolean) ? [{ number: at + 1, cells, hidden: sheet.rowDefs?.get(at)?.hidden }] : [],
  );
  if (lines.length === 0) return undefined;
  const table = findTable(lines, variables);
  if (!table.ok) return table;
  if (sheet.hidden || sheet.veryHidden) remarks.unshift({ kind: 'hidden_sheet', line: 0, text: sheet.name });
  return ok({ ...table.value, sheetName: sheet.name, decimalMark, remarks: [...remarks, ...table.value.remarks] });
}

/** The first table goes by the file's name, so it should be neither hidden nor a cover sheet. */
function rank({ rows, columns, remarks }: Table): number {
  return remarks[0]?.kind === 'hidden_sheet'
    ? 2
    : rows.length === 0 || (columns.length === 1 && rows.length < 5)
      ? 1
      : 0;
}

async function readSheets(bytes: Uint8Array, variables: string[]): Promise<Result<[Table, ...Table[]], Notice>> {
  const range = filledRange(bytes);
  if (!range.ok) return range;
  const { sheets, dateSystem } = await readXlsx(bytes, { readStyles: true, range: range.value });
  const tables: Table[] = [];
  for (const sheet of sheets) {
    const table = readSheet(sheet, dateSystem === '1904', variables);
    if (table && !table.ok) return table;
    if (table) tables.push(table.value);
  }
  const [first, ...others] = tables.sort((a, b) => rank(a) - rank(b));
  return first ? ok([first, ...others]) : fail(notice('table_empty'));
}

/** Every sheet of an XLSX file that is not empty. */
export function readWorkbook(bytes: Uint8Array, variables: string[]): Promise<Result<[Table, ...Table[]], Notice>> {
  return readSheets(bytes, variables).catch(() => fail(notice('table_damaged')));
}
