// Reads delimited text: CSV, TSV, or rows pasted from a spreadsheet.
import Papa from 'papaparse';
import { type Notice, notice } from '../notice';
import { fail, ok, type Result } from '../result';
import { unwrapped } from '../text/words';
import { findTable, TOO_LARGE } from './find-table';
import { findHeader, HEADER_REACH } from './header';
import { LARGEST_TABLE_BYTES, MOST_LINES } from './limits';
import type { Line, Table } from './sheet';

const DELIMITERS = ['\t', ',', ';', '|'];

export function tidy(cell: string): string {
  // `="007"` and `'007` are how spreadsheets are made to keep text as it is.
  return cell
    .replaceAll('\u00a0', ' ')
    .replace(/^[\s\u200b\ufeff]+|(?<![\s\u200b\ufeff])[\s\u200b\ufeff]+$/g, '')
    .replace(/^="(.*)"$/s, '$1')
    .replace(/^'(?=[-+=@]|\d+$)/, '');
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

/** How well a delimiter splits the first lines. `fit` counts those that agree with the header, less those that do not. */
function rate(head: string, delimiter: string, variables: string[]): { named: number; fit: number; width: number } {
  const { lines } = split(head, delimiter, HEADER_REACH);
  const { from, to, names, named } = findHeader(lines, variables);
  const sizes = lines.slice(from).map(({ cells }) => cells.length);
  const fitting = sizes.filter((size) => size > 1 && size <= names.length).length;
  const wide = sizes.filter((size) => size > names.length).length;
  // In a single column, the commas of "1,5" would make a title of the header, and leave the rest without one.
  const cutsCells = delimiter !== '\t' && from === to && lines[from - 1]?.cells.length === 1;
  const isChance = from > 0 && fitting < 2;
  if (fitting === 0 || wide > fitting || cutsCells || isChance)
    return { named, fit: -HEADER_REACH, width: wide === 0 ? 1 : 0 };
  return { named, fit: 2 * fitting - sizes.length, width: names.length };
}

/** Papa's own guess fails on a title above the header, and hides a tie. */
function chooseDelimiter(text: string, variables: string[]): Result<string, Notice> {
  const head = text.slice(0, 200_000);
  const firstLine = head.trimStart().split('\n', 1)[0] ?? '';
  const rated = DELIMITERS.map((delimiter) => ({ delimiter, ...rate(head, delimiter, variables) }));
  const [best, second] = rated.sort((a, b) => b.named - a.named || b.fit - a.fit || b.width - a.width);
  // Rows that do not fit their header are reported as such, and not read as one long column.
  if (!best || (best.width <= 1 && best.named === 0))
    return ok(DELIMITERS.find((delimiter) => firstLine.includes(delimiter)) ?? '\t');
  const isTie = second && best.named === second.named && best.width === second.width && best.fit === second.fit;
  return isTie && best.delimiter !== '\t' && best.width > 1
    ? fail(notice('table_two_delimiters', { first: best.delimiter, second: second.delimiter }))
    : ok(best.delimiter);
}

/** Every line that is not empty, titles and totals too. */
export function splitLines(input: string, variables: string[]): Result<{ lines: Line[]; delimiter: string }, Notice> {
  if (input.length > LARGEST_TABLE_BYTES) return fail(TOO_LARGE);
  if (input.includes('\0') || input.startsWith('%PDF-')) return fail(notice('table_not_text'));
  if (/^\s*<(?:!doctype|html|head|table|\?xml)/i.test(input)) return fail(notice('table_web_page'));
  // Old systems end a file with Ctrl+Z.
  const text = unwrapped(input.endsWith('\x1a') ? input.slice(0, -1) : input).replace(/\r\r\n|\r\n?/g, '\n');
  const declared = /^"?sep=(.)"?[,;\t]*\n/i.exec(text)?.[1];
  const delimiter = declared && !/[\w"\\^\] ]/.test(declared) ? ok(declared) : chooseDelimiter(text, variables);
  if (!delimiter.ok) return delimiter;
  const { lines, badQuoteAt } = split(declared ? text.replace(/.*/, '') : text, delimiter.value, MOST_LINES + 1);
  if (badQuoteAt) return fail(notice('table_open_quote', { line: badQuoteAt }));
  return lines.length > MOST_LINES ? fail(TOO_LARGE) : ok({ lines, delimiter: delimiter.value });
}

/** Every value stays the text that it is: 007 is not 7. */
export function readTable(input: string, variables: string[]): Result<Table, Notice> {
  const split = splitLines(input, variables);
  return split.ok ? findTable(split.value.lines, variables) : split;
}
