// A run's files as SQL tables.
import { collapseSpaces, quote } from '../../text';
import type { Table } from '../sheet';
import { type ColumnReading, readColumn } from './columns';
import type { Value } from './sqlite';

export interface Column extends ColumnReading {
  name: string;
  /** Its place in the table. */
  at: number;
}

export interface QueryTable extends Table {
  fileName: string;
  /** What a query may call it. The model is told the first. */
  names: [string, ...string[]];
  typed: Column[];
}

const MOST_COLUMNS_SHOWN = 60;
const NAME_LENGTH = 120;

/** SQLite ignores the case of ASCII letters only. */
export function foldName(name: string): string {
  return name.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
}

/** None empty, and no two alike. */
export function distinctNames(names: string[]): string[] {
  const written = names.map((name, at) => collapseSpaces(name.replace(/\p{Cc}/gu, ' ')) || `column_${at + 1}`);
  const [reserved, given] = [new Set(written.map(foldName)), new Set<string>()];
  return written.map((name) => {
    let free = name;
    for (let count = 2; given.has(foldName(free)) || (free !== name && reserved.has(foldName(free))); count++)
      free = `${name}_${count}`;
    given.add(foldName(free));
    return free;
  });
}

function underscored(name: string): string {
  return name.replace(/[^\p{L}\p{N}]+/gu, '_').replace(/^_|_$/g, '');
}

/** Each file's table has its name without the ending. Of two files that would share one, the later keeps its ending. */
export function tableNames(fileNames: string[]): string[] {
  const stems = fileNames.map((name) => name.replace(/\.\w+$/, '').replace(/^sqlite_/i, '_$&'));
  const isFirst = (stem: string, at: number): boolean =>
    stems.findIndex((other) => foldName(other) === foldName(stem)) === at;
  return distinctNames(stems.map((stem, at) => (isFirst(stem, at) ? stem : (fileNames[at] ?? stem))));
}

/** Whether a name in a query can be that of a file's table, or of a further sheet of it. */
export function mayBeIn(tableName: string, written: string): boolean {
  return underscored(foldName(written)).startsWith(underscored(foldName(tableName)));
}

export function queryTables(fileName: string, tableName: string, sheets: Table[]): QueryTable[] {
  return sheets.map((sheet, place) => {
    const ofSheet = sheet.sheetName === undefined ? [] : [`${tableName}_${sheet.sheetName}`];
    const [name = tableName, ...others] = place === 0 ? [tableName, fileName, ...ofSheet] : ofSheet;
    const typed = distinctNames(sheet.columns).map((column, at) => ({
      name: column,
      at,
      ...readColumn(
        sheet.rows.map((cells) => cells[at]?.trim() ?? ''),
        sheet.decimalMark,
      ),
    }));
    return { ...sheet, fileName, names: [name, ...others, ...[name, ...ofSheet].map(underscored)], typed };
  });
}

export function tableNamed(tables: QueryTable[], written: string): QueryTable | undefined {
  const isIt = (name: string): boolean => foldName(name) === foldName(written);
  return tables.find(({ names }) => isIt(names[0])) ?? tables.find(({ names }) => names.some(isIt));
}

export function valueIn(cells: string[], { at, values }: Column): Value {
  const cell = cells[at] ?? '';
  const trimmed = cell.trim();
  if (trimmed === '') return null;
  return values ? (values.get(trimmed) ?? null) : cell;
}

/** One line for the model. Its size does not grow with the rows. */
export function describeTable({ names: [name], rows, typed }: QueryTable): string {
  const columns = typed
    .slice(0, MOST_COLUMNS_SHOWN)
    .map((column) => `${quote(column.name, NAME_LENGTH)} ${column.kind}`);
  if (typed.length > columns.length) columns.push(`and ${typed.length - columns.length} more`);
  return `table ${quote(name, 2 * NAME_LENGTH)}, ${rows.length} ${rows.length === 1 ? 'row' : 'rows'}: ${columns.join(', ')}`;
}
