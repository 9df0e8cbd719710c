export const MOST_ROWS = 100_000;
export const LARGEST_TABLE_BYTES = 50_000_000;
/** Rows and what may stand around them: titles, repeated headers, totals and notes. */
export const MOST_LINES = MOST_ROWS * 1.1;
/** Of a workbook's sheets and strings, unzipped. */
export const LARGEST_UNZIPPED_BYTES = 200_000_000;
/** Rows times columns, over all sheets of a workbook. */
export const MOST_CELLS = 5_000_000;
