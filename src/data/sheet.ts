/** A table whose every cell is text: 007 is not 7. */
export interface Sheet {
  columns: string[];
  rows: string[][];
}

/** What the reader left out of a table, or had to decide. Whoever uses the table must pass these on. */
export type Remark = {
  kind: 'title' | 'total' | 'note' | 'repeated_header';
  /** The row number that a spreadsheet would show. */
  line: number;
  text: string;
};

/** A sheet as read from a file. */
export interface Table extends Sheet {
  /** Its name in a workbook. */
  sheetName?: string;
  remarks: Remark[];
}
