// How the page map and extraction write a table's row: ` | ` between cells.

/** Stands between the lines of one cell, as in Markdown. */
export const CELL_LINE_BREAK = ' <br> ';

/** A cell's own bars are no borders. */
export function escapeBorders(text: string): string {
  return text.replaceAll('|', '\\|');
}
