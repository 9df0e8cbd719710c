import { wordList } from './word-list';

/** The first cell of a row that sums up a table. */
export const TOTAL_ROW = wordList({ en: '^(grand |sub)?totals?:?$, ^sum:?$', zh: '^(合计|总计):?$' });
