import type { Result } from '../../result';

export interface Query {
  sql: string;
  /** Every table file of the run, in the order that they joined it. */
  files: File[];
  /** Whether all of the result is wanted, to be saved. */
  whole: boolean;
}

export interface QueryResult {
  columns: string[];
  rowCount: number;
  /** The first rows, with secrets hidden. */
  shown: string[][];
  whole?: string[][];
  /** How the columns and files were read, for the model. */
  notes: string[];
  /** The files that it read. */
  fileNames: string[];
}

export interface SqlProblem {
  /** For the model: what is wrong, and which tables there are. */
  message: string;
  /** What is wrong, without the list of tables. Absent where `message` has no such list. */
  reason?: string;
  /** The query names a table that does not exist. */
  lacksTable?: boolean;
}

/** A failure's message quotes the files in `fileNames`. */
export type QueryReply = Result<QueryResult, SqlProblem & { fileNames: string[] }>;
