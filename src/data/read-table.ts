import Papa from 'papaparse';
import { TOTAL_ROW } from '../lexicon/data';
import { type Notice, notice } from '../notice';
import { fail, ok, type Result } from '../result';
import { foldAccents, foldSeparators } from '../text/fold';
import { unwrapped } from '../text/words';
import { decodeText } from './decode-text';
import { LARGEST_TABLE_BYTES, MOST_ROWS } from './limits';
import type { Sheet } from './sheet';

interface Line {
  /** The row number that a spreadsheet would show. */
  number: number;
  cells: string[];
}

const DELIMITERS = ['\t', ',', ';', '|'];
/** How many non-empty lines are searched for the header. */
const HEADER_REACH = 30;

/** Equal for "Full name", "FULL_NAME" and "fullName". */
function columnKey(name: string): string {
  return foldSeparators(foldAccents(name.replace(/\(.*?\)/g, ''))) || name.trim();
}

function tidy(cell: string): string {
  // `="007"` and `'007` are how spreadsheets are made to keep leading zeros.
  return cell
    .replaceAll('\u00a0', ' ')
    .replace(/^[\s\u200b\ufeff]+|[\s\u200b\ufeff]+$/g, '')
    .replace(/^="(.*)"$/s, '$1')
    .replace(/^'(?=[-+]?\d+$)/, '');
}

function widthOf({ cells }: Line): number {
  return cells.findLastIndex(Boolean) + 1;
}

function split(text: string, delimiter: string, most: number): { lines: Line[]; badQuoteAt?: number } {
  const lines: Line[] = [];
  let number = 0;
  let badQuoteAt: number | undefined;
  // A quote after the space that follows a delimiter still opens a quoted cell.
  const source =
    delimiter === '\t' ? text : text.replace(new RegExp(`(^|[${delimiter}]) *("(?:[^"]|"")*")`, 'gm'), '$1$2');
  Papa.parse<string[]>(source, {
    delimiter,
    newline: '\n',
    step({ data, errors }, parser): void {
      number++;
      if (errors.length) badQuoteAt ??= number;
      const cells = data.map(tidy);
      if (cells.some(Boolean)) lines.push({ number, cells });
      if (lines.length >= most) parser.abort();
    },
  });
  return { lines, badQuoteAt };
}

/** The line that names the most variables or, if none names any, the first that is as wide as the table. */
function findHeader(lines: Line[], keys: Set<string>): { at: number; named: number; width: number } {
  const counts = lines.map(({ cells }) => new Set(cells.map(columnKey).filter((key) => keys.has(key))).size);
  const filled = lines.map(({ cells }) => cells.filter(Boolean).length);
  const named = Math.max(0, ...counts);
  const widest = Math.max(0, ...filled.filter((_count, at) => counts[at] === named));
  const at = named
    ? counts.findIndex((count, line) => count === named && filled[line] === widest)
    : filled.findIndex((count) => count > widest / 2);
  const width = lines[at]?.cells.length ?? 0;
  const agreeing = lines.slice(at + 1).filter(({ cells }) => cells.length === width).length;
  return { at, named, width: agreeing * 2 >= lines.length - at - 1 ? width : 0 };
}

/** The delimiter that gives the best header. Papa's own guess fails on a title above the header, and hides a tie. */
function chooseDelimiter(text: string, keys: Set<string>): Result<string, Notice> {
  const head = text.slice(0, 200_000);
  const [best, second] = DELIMITERS.map((delimiter) => ({
    delimiter,
    ...findHeader(split(head, delimiter, HEADER_REACH).lines, keys),
  })).sort((a, b) => b.named - a.named || b.width - a.width);
  if (!best) return ok('\t');
  const isTie =
    second && best.delimiter !== '\t' && best.width > 1 && best.named === second.named && best.width === second.width;
  return isTie
    ? fail(notice('routine_table_two_delimiters', { first: best.delimiter, second: second.delimiter }))
    : ok(best.delimiter);
}

/** Reads CSV, TSV or rows pasted from a spreadsheet. Every value stays the text that it is: 007 is not 7. */
export function readTable(input: string, variables: string[]): Result<Sheet, Notice> {
  if (input.length > LARGEST_TABLE_BYTES) return fail(notice('routine_table_too_large', { rows: MOST_ROWS }));
  if (input.includes('\0')) return fail(notice('routine_table_not_text'));
  const keys = new Set(variables.map(columnKey));
  const text = unwrapped(input).replace(/\r\n?/g, '\n');
  const declared = /^"?sep=(.)"?\n/i.exec(text)?.[1];
  const delimiter = declared && DELIMITERS.includes(declared) ? ok(declared) : chooseDelimiter(text, keys);
  if (!delimiter.ok) return delimiter;

  const { lines, badQuoteAt } = split(
    declared ? text.replace(/.*/, '') : text,
    delimiter.value,
    MOST_ROWS + HEADER_REACH + 1,
  );
  if (badQuoteAt) return fail(notice('routine_table_open_quote', { line: badQuoteAt }));
  const { at } = findHeader(lines.slice(0, HEADER_REACH), keys);
  const header = lines[at];
  const repeatsHeader = ({ cells }: Line): boolean =>
    header !== undefined && cells.length > 1 && cells.join() === header.cells.join();
  const body = lines.slice(at + 1).filter((line) => !repeatsHeader(line));
  if (!header || !body.length) return fail(notice('routine_table_empty'));
  if (body.length > MOST_ROWS) return fail(notice('routine_table_too_large', { rows: MOST_ROWS }));

  const width = widthOf(header);
  const wide = body.find((line) => widthOf(line) > header.cells.length);
  if (wide) return fail(notice('routine_table_wide_row', { line: wide.number, count: widthOf(wide), columns: width }));
  // A note or a total under the table would otherwise be submitted as a row.
  const last = body.at(-1);
  const filled = (line: Line): string[] => line.cells.filter(Boolean);
  const isApart =
    last && body.length > 1 && last.number > (body.at(-2)?.number ?? 0) + 1 && filled(last).length === 1 && width > 1;
  const isTotal = last && width > 1 && TOTAL_ROW.test(filled(last)[0] ?? '');
  const stray = body.find(({ cells }) => cells.length === 1 && width > 1) ?? (isApart || isTotal ? last : undefined);
  if (stray)
    return fail(notice('routine_table_stray_row', { line: stray.number, text: (filled(stray)[0] ?? '').slice(0, 60) }));
  const columns = header.cells.slice(0, width);
  const twice = columns.find(
    (name, column) =>
      keys.has(columnKey(name)) && columns.slice(0, column).some((other) => columnKey(other) === columnKey(name)),
  );
  if (twice) return fail(notice('routine_table_column_twice', { name: twice }));
  return ok({ columns, rows: body.map(({ cells }) => columns.map((_name, column) => cells[column] ?? '')) });
}

export function readTableFile(bytes: Uint8Array, variables: string[]): Result<Sheet, Notice> {
  const magic = String.fromCharCode(...bytes.subarray(0, 4));
  if (magic === 'PK\x03\x04' || magic === '\xd0\xcf\x11\xe0') return fail(notice('routine_table_workbook'));
  return bytes.length > LARGEST_TABLE_BYTES
    ? fail(notice('routine_table_too_large', { rows: MOST_ROWS }))
    : readTable(decodeText(bytes), variables);
}

/** The column of each variable that has one of its name. */
export function mapColumns({ columns }: Sheet, variables: string[]): Record<string, number> {
  const pairs = variables.map(
    (name) => [name, columns.findIndex((column) => columnKey(column) === columnKey(name))] as const,
  );
  return Object.fromEntries(pairs.filter(([, column]) => column >= 0));
}

export function valuesOfRows({ rows }: Sheet, mapping: Record<string, number>): Record<string, string>[] {
  return rows.map((cells) =>
    Object.fromEntries(Object.entries(mapping).map(([name, column]) => [name, cells[column] ?? ''])),
  );
}
