import Papa from 'papaparse';

/** Without it Excel reads the file in the system's code page, and garbles Chinese. */
const BYTE_ORDER_MARK = '\ufeff';

/** What a spreadsheet would run. Signed numbers, and dashes that stand for "none", are left as they are. */
const FORMULA = /^(?![+-]\p{Sc}?\d[\d.,]*%?$|-+$)(?:\s*[=+\-@＝＋－＠]|[\t\r])/u;

/** Rows as a file that Excel opens with the right characters and no formulas. */
export function toCsv(rows: string[][], delimiter = ','): string {
  return `${BYTE_ORDER_MARK}${Papa.unparse(rows, { delimiter, escapeFormulae: FORMULA })}\r\n`;
}

/** The same for a table that a model wrote as text. */
export function rewriteCsv(text: string): string {
  const { data, meta } = Papa.parse<string[]>(text, { skipEmptyLines: true, delimitersToGuess: [',', '\t', ';'] });
  return toCsv(data, meta.delimiter);
}
