import { toCsv, toSpreadsheetCsv } from '../../../src/data/csv';
import { readText } from '../../../src/data/parsing';
import { splitLines } from '../../../src/data/read-table';
import { isOwnTable } from '../../../src/data/run-tables';
import type { Table } from '../../../src/data/sheet';
import { download } from '../download';

export type TableFormat = 'xlsx' | 'csv' | 'plain_csv';

/** A text file keeps its title and its totals, which its `table` lacks. */
async function gridOf(file: File, table: Table): Promise<{ rows: string[][]; delimiter?: string }> {
  const split = isOwnTable(file) || table.sheetName !== undefined ? undefined : splitLines(await readText(file), []);
  if (!split?.ok) return { rows: [table.columns, ...table.rows] };
  const { lines, delimiter } = split.value;
  return { rows: lines.map(({ cells }) => cells), delimiter };
}

export async function downloadTable(file: File, table: Table, format: TableFormat): Promise<void> {
  const stem = file.name.replace(/\.\w+$/, '');
  if (format === 'xlsx' && table.sheetName !== undefined) return download(`${stem}.xlsx`, file);
  const { rows, delimiter } = await gridOf(file, table);
  if (format === 'xlsx') {
    const { toXlsx } = await import('../../../src/data/write-workbook');
    return download(`${stem}.xlsx`, await toXlsx(rows));
  }
  // With commas, a spreadsheet that expects semicolons would show one column.
  download(`${stem}.csv`, (format === 'csv' ? toSpreadsheetCsv : toCsv)(rows, delimiter === ';' ? ';' : ','));
}
