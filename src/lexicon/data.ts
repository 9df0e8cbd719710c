import { wordList } from './word-list';

/** The first cell of a row that sums up a table. */
export const TOTAL_ROW = wordList({
  en: '^(grand |sub-? ?)?totals?:?$, ^sum:?$',
  de: '^(gesamt|zwischen|end)?summe:?$, ^(ins)?gesamt(ergebnis)?:?$',
  fr: '^(sous-total|total général|somme) ?:?$',
  es: '^(total general|suma):?$',
  it: '^totale( complessivo)?:?$',
  ru: '^(итого|всего):?$',
  zh: '^(合|总|小|共) *计[:：]?$, ^(合|總|総|小)計[:：]?$',
  ko: '^(합계|총계|소계)$',
});

/** In the first cell of a row that may sum up others, such as "Total North". It matches all that `TOTAL_ROW` does. */
export const TOTAL_WORD = wordList({
  en: '(sub)?totals?, sum, average',
  de: '-summe, (ins)?gesamt-',
  fr: 'somme',
  es: 'suma',
  it: 'totale',
  ru: 'итого, всего',
  zh: '(合|总|小|共) *计, (合|總|総|小)計, 汇总',
  ko: '합계, 총계, 소계',
});

/** How a note in a table begins. */
export const NOTE_START = wordList({
  en: '^(notes?|sources?) ?:.*, ^(generated|exported|printed) (on|at|by|from), ^end of, ^page \\d+, ^[*#]+ .*, ^\\(?\\d+ (rows?|records?)',
  de: '^(hinweis|quelle|stand):.*',
  zh: '^(注|备注|说明|来源|数据来源|制表人?|导出时间)[:：]',
});

/** A cell that says that it has no value. Any other word among numbers keeps the column from being read as numbers. */
export const NO_VALUE = wordList({
  en: '^[-–—?/.]+$, ^#?n[/.]?a\\.?$, ^(null|nil|none|nan|unknown|tb[acd]|not available|no data)$',
  de: '^k\\. ?a\\.$',
  zh: '^(无|暂无|未知|不详|待定)$',
});
