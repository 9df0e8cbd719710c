/** A table whose every cell is text: 007 is not 7. */
export interface Sheet {
  columns: string[];
  rows: string[][];
}

type LeftOut = 'title' | 'total' | 'note' | 'repeated_header' | 'other_table';
type Kept = 'doubtful' | 'hidden_row';
type OfWhole = 'no_header' | 'hidden_sheet' | 'uncalculated' | 'rounded' | 'encoding' | 'undecodable';

/** What the reader left out of a table, or had to decide. Whoever uses the table must pass these on. */
export type Remark = {
  kind: LeftOut | Kept | OfWhole;
  /** The row number that a spreadsheet would show, or 0 if it is about no row. */
  line: number;
  text: string;
  /** The place in `rows` of a row that was kept, though the user may not count it as one. */
  row?: number;
};

/** A sheet as read from a file. */
export interface Table extends Sheet {
  /** Its name in a workbook. */
  sheetName?: string;
  /** Known for a workbook, which stores numbers as numbers: its 1.234 has decimals. */
  decimalMark?: '.';
  remarks: Remark[];
}

/** A row of a file that is not empty, before anything is known of its part in the table. */
export interface Line {
  /** The row number that a spreadsheet would show. */
  number: number;
  cells: string[];
  hidden?: boolean;
}
