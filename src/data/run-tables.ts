import Papa from 'papaparse';
import english from '../../public/_locales/en/messages.json';
import { fillSlots, type Notice } from '../notice';
import { failure, ok, type Result } from '../result';
import { collapseSpaces, quote } from '../text';
import { MOST_ROWS } from './limits';
import { readTableFile, type TableReading } from './parsing';
import { remarkNotices } from './remarks';
import type { Remark, Sheet, Table } from './sheet';

export type { Remark, Sheet, Table };

/**
 * RFC 4180's way to say that the first row is the header. It marks our own files, which are read with no guessing.
 * Outside the extension, give only the part before the semicolon.
 */
const OWN_TABLE = 'text/csv;header=present';
const SAMPLES = 3;
export const NO_ROWS_TO_WORKBOOK = 'Rows cannot be added to a workbook. Use a name that ends in .csv.';

/** Old formats count, so that the reader can say what to do. Some sites also send tab-separated text as .xls. */
export function isTableName(name: string): boolean {
  return /\.(csv|tsv|xls[xm]?|ods)$/i.test(name);
}

/** Plain RFC 4180 in UTF-8. The panel's download adds what a spreadsheet needs. */
export function tableFile(name: string, { columns, rows }: Sheet): File {
  // A lone empty cell would otherwise be a blank line.
  const text = Papa.unparse([columns, ...rows], { quotes: (cell) => columns.length === 1 && cell === '' });
  return new File([text, '\r\n'], name, { type: OWN_TABLE });
}

/** Written by `tableFile`. */
export function isOwnTable({ type }: File): boolean {
  return type === OWN_TABLE;
}

/** For the model, which reads English whatever the user does. */
export function inEnglish({ code, params }: Notice): string {
  return fillSlots(english[code].message, params);
}

/** For the user, who may have to choose an encoding. */
export async function readAnyTable(file: File): Promise<TableReading> {
  if (!isOwnTable(file)) return readTableFile(file);
  const text = (await file.text()).slice(0, -2);
  const [columns = [], ...rows] = Papa.parse<string[]>(text, { delimiter: ',', newline: '\r\n' }).data;
  return { tables: ok([{ columns, rows, remarks: [] }]) };
}

/** Every sheet of a workbook that holds a table, or the one table of a CSV or TSV file. */
export async function readRunTables(file: File): Promise<Result<[Table, ...Table[]]>> {
  const { tables } = await readAnyTable(file);
  return tables.ok ? tables : failure('invalid', `${file.name}: ${inEnglish(tables.error)}`);
}

/** The file's first table. Show the model its `remarks`, by `describeRemarks`. */
export async function readRunTable(file: File): Promise<Result<Table>> {
  const tables = await readRunTables(file);
  return tables.ok ? ok(tables.value[0]) : tables;
}

/** Adds rows by column name. A new column goes last, and is empty in the earlier rows. */
export async function appendRows(file: File, added: Sheet): Promise<Result<File>> {
  const earlier = await readRunTable(file);
  if (!earlier.ok) return earlier;
  if (earlier.value.sheetName !== undefined) return failure('invalid', NO_ROWS_TO_WORKBOOK);
  if (earlier.value.rows.length + added.rows.length > MOST_ROWS)
    return failure('invalid', `${file.name} would have more than ${MOST_ROWS} rows. Start another file.`);
  const columns = [...earlier.value.columns, ...added.columns.filter((name) => !earlier.value.columns.includes(name))];
  const sources = columns.map((name) => added.columns.indexOf(name));
  const rows = [
    ...earlier.value.rows.map((cells) => columns.map((_name, at) => cells[at] ?? '')),
    ...added.rows.map((cells) => sources.map((at) => cells[at] ?? '')),
  ];
  return ok(tableFile(file.name, { columns, rows }));
}

/** For the model. Its size does not grow with the rows. */
export function describeSheet({ columns, rows }: Sheet): string {
  const names = columns.map((name, at) => {
    const empty = rows.reduce((count, cells) => count + (cells[at] ? 0 : 1), 0);
    return `${quote(name, 40)}${empty ? ` (${empty} empty)` : ''}`;
  });
  const shown = rows.length <= SAMPLES ? [...rows.keys()] : [0, 1, rows.length - 1];
  const samples = shown.map((at) => `row ${at + 1}: ${rows[at]?.map((cell) => quote(cell, 60)).join(', ')}`);
  return [`${rows.length} ${rows.length === 1 ? 'row' : 'rows'}; columns: ${names.join(', ')}`, ...samples].join('\n');
}

/** For the model: one line a remark, or nothing. Its size does not grow with the rows. */
export function describeRemarks(remarks: Remark[]): string {
  const kept = remarks.some(({ row }) => row !== undefined)
    ? ['Rows that are not said to be left out are in the table.']
    : [];
  return [...remarkNotices(remarks).map((each) => collapseSpaces(inEnglish(each))), ...kept].join('\n');
}
