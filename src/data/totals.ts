// Tells a total from a row of data, by its label and by whether it adds up.
import { NO_VALUE, TOTAL_ROW, TOTAL_WORD } from '../lexicon/data';
import { readNumber } from './query/numbers';

const MARKS = ['.', ','] as const;
/** Shown figures are rounded, so their sum may be off by a cent or two. */
const TOLERANCE = 0.021;

type Sums = Record<(typeof MARKS)[number], number[]>;

export class Totals {
  readonly #all: Sums = { '.': [], ',': [] };
  #group: Sums = { '.': [], ',': [] };
  #summed = 0;
  #groupStart = 0;

  /** `rows` are those above the one that is judged. The caller goes on adding to them. */
  constructor(private readonly rows: string[][]) {}

  /** `atEnd`: no full row of data follows. */
  judge(cells: string[], atEnd: boolean): 'total' | 'doubtful' | undefined {
    const [first = '', second = ''] = cells.filter(Boolean);
    // A total may have a running number too.
    const label = /^\d+$/.test(first) && TOTAL_ROW.test(second) ? second : first;
    const mentionsTotal = TOTAL_WORD.test(label);
    if ((!mentionsTotal && !atEnd) || this.rows.length === 0) return undefined;
    const words = cells.filter((cell) => cell && !readNumber(cell) && !NO_VALUE.test(cell));
    const above = this.rows.slice(-3);
    const hasGaps = above[0]?.some((_cell, at) => !cells[at] && above.every((row) => row[at])) ?? false;
    const addsUp = (least: number): boolean => this.#addsUp(cells, least);
    let verdict: 'total' | 'doubtful' | undefined;
    if (TOTAL_ROW.test(label)) verdict = addsUp(1) || (words.length === 1 && (atEnd || hasGaps)) ? 'total' : 'doubtful';
    else if (mentionsTotal && (hasGaps || words.length === 1) && addsUp(hasGaps ? 1 : 2)) verdict = 'total';
    else if (mentionsTotal)
      verdict = words.length === 1 && (hasGaps || (atEnd && !label.includes(' '))) ? 'doubtful' : undefined;
    else if (hasGaps && words.length <= 1 && addsUp(2))
      verdict = words.length === 0 && !cells[0] ? 'total' : 'doubtful';
    if (verdict === 'total') {
      this.#group = { '.': [], ',': [] };
      this.#groupStart = this.rows.length;
    }
    return verdict;
  }

  /** Some cell is the sum of at least `least` rows: all above it, or those since the last total. */
  #addsUp(cells: string[], least: number): boolean {
    for (; this.#summed < this.rows.length; this.#summed++) this.#add(this.rows[this.#summed] ?? []);
    const scopes = [
      ...(this.rows.length >= least ? [this.#all] : []),
      ...(this.rows.length - this.#groupStart >= least ? [this.#group] : []),
    ];
    return cells.some((cell, at) => {
      const values = readNumber(cell)?.values;
      return MARKS.some((mark) => {
        const value = values?.[mark];
        return value && scopes.some((sums) => Math.abs((sums[mark][at] ?? 0) - value) < TOLERANCE);
      });
    });
  }

  #add(cells: string[]): void {
    for (const [at, cell] of cells.entries()) {
      const values = /\d/.test(cell) ? readNumber(cell)?.values : undefined;
      for (const mark of values ? MARKS : [])
        for (const sums of [this.#all, this.#group]) sums[mark][at] = (sums[mark][at] ?? 0) + (values?.[mark] ?? 0);
    }
  }
}
