import Papa from 'papaparse';
import { readDate } from './query/dates';

/** Without it Excel reads the file in the system's code page, and garbles Chinese. */
const BYTE_ORDER_MARK = '\ufeff';

/** What a spreadsheet would run. Signed numbers, and dashes that stand for "none", are left as they are. */
const FORMULA = /^(?![+-]\p{Sc}?\d[\d.,]*%?$|-+$)(?:\s*[=+\-@＝＋－＠]|[\t\r])/u;

/** Rows as a file that Excel opens with the right characters and no formulas. */
export function toCsv(rows: string[][], delimiter = ','): string {
  return `${BYTE_ORDER_MARK}${Papa.unparse(rows, { delimiter, escapeFormulae: FORMULA })}\r\n`;
}

/** Text that a spreadsheet would take for a number or a date: 007, +49 30 1234, a long id, 12E3, 1-2. */
export function wouldBeAltered(cell: string): boolean {
  return (
    /^(?:0\d[\d ()./-]*|\+(?!\d+\.\d+$)\d[\d ()./-]{6,}|\d{12,}|\d+E\d+|\d\d?[-/]\d\d?)$/i.test(cell) && !readDate(cell)
  );
}

/** As `toCsv`, with such text written as ="007". CSV has no other way to say "text" that does not show in the cell. */
export function toSpreadsheetCsv(rows: string[][], delimiter = ','): string {
  const marked = rows.map((cells) =>
    cells.map((cell) => (wouldBeAltered(cell) ? `="${cell}"` : FORMULA.test(cell) ? `'${cell}` : cell)),
  );
  return `${BYTE_ORDER_MARK}${Papa.unparse(marked, { delimiter })}\r\n`;
}

/** As `toCsv`, for a table that a model wrote as text. */
export function rewriteCsv(text: string): string {
  const { data, meta } = Papa.parse<string[]>(text, { skipEmptyLines: true, delimitersToGuess: [',', '\t', ';'] });
  return toCsv(data, meta.delimiter);
}
