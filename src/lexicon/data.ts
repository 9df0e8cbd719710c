import { wordList } from './word-list';

/** The first cell of a row that sums up a table. */
export const TOTAL_ROW = wordList({ en: '^(grand |sub)?totals?:?$, ^sum:?$', zh: '^(合计|总计):?$' });

/** A cell that says that it has no value. Any other word among numbers keeps the column from being read as numbers. */
export const NO_VALUE = wordList({
  en: '^[-–—?/.]+$, ^#?n[/.]?a\\.?$, ^(null|nil|none|nan|unknown|tb[acd]|not available|no data)$',
  de: '^k\\. ?a\\.$',
  zh: '^(无|暂无|未知|不详|待定)$',
});
