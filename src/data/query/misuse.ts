// The uses of a column to which SQLite would give a wrong answer, and no error.
import { quote } from '../../text';
import type { Column } from './catalog';
import { SqlError } from './sqlite';

const ISO_START = /^\d{4}(-\d\d(-\d\d( \d\d(:\d\d){0,2})?)?)?$/;
const ISO_PATTERN = /^(?:[\d_?]{4}|[%*])(?:[-: ][\d_?]{0,2}|[%*]|(?<=[%*])\d{4}(?=[-%*]))*$/;
/** Where the year, the month, the day and the time begin. */
const ISO_FIELDS = [1, 6, 9, 12, 15, 18];
/** A cut that ends here was meant for the cell's own spelling. */
const INSIDE_ISO_FIELDS = [1, 2, 3, 5, 6, 9, 12, 15, 18];

export type Use =
  | { as: 'number' | 'date' | 'order' }
  /** `endsRange`: a day's later times would fall on the wrong side. */
  | { as: 'comparison'; ordered: boolean; endsRange: boolean; literal?: string | number; columns: Column[] }
  | { as: 'pattern'; pattern: string }
  /** Its characters are counted or cut. `from` and `length` are those of `substr`. */
  | { as: 'spelling'; from?: number; length?: number };

export function noteOn({ name, note }: Column): string | undefined {
  return note && `Column ${quote(name, 120)} ${note}.`;
}

function adviceOnComparison(column: Column, use: Use & { as: 'comparison' }): string | undefined {
  const { kind, digits, respelt, hasTimes } = column;
  const { literal, ordered, endsRange, columns } = use;
  const withNumber = typeof literal === 'number' || (ordered && columns.some((other) => other.kind === 'number'));
  if (kind === 'unclear') return ordered || withNumber ? '' : undefined;
  if (kind === 'text' && withNumber) {
    if (ordered && !digits) return 'Compare number(column) instead.';
    return !ordered && digits === 'padded' ? 'Compare it with text in single quotes, zeros included.' : undefined;
  }
  if (kind === 'number' && typeof literal === 'string' && !/^-?\d+(\.\d+)?$/.test(literal) && (literal || ordered))
    return 'Compare it with a plain number, or use IS NULL.';
  if (kind !== 'date') return undefined;
  if (withNumber || (typeof literal === 'string' && literal && !ISO_START.test(literal)))
    return "Compare it with a date such as '2026-03-04', or use IS NULL.";
  if (respelt && columns.some((other) => other.kind !== 'date')) return 'Put iso_date() around the other column.';
  return hasTimes && endsRange && String(literal).length === 10
    ? 'It has times, so compare date(column) with a day.'
    : undefined;
}

/** Empty if the column's note says it all. */
function adviceOn(column: Column, use: Use): string | undefined {
  const { kind, digits, respelt } = column;
  switch (use.as) {
    case 'comparison':
      return adviceOnComparison(column, use);
    case 'date':
      if (kind === 'text' && column.type === 'text' && !digits) return 'To read a date in it, use iso_date(column).';
      return kind === 'unclear' ? '' : undefined;
    case 'order':
      return kind === 'unclear' ? '' : undefined;
    case 'number':
      if (kind === 'date') return 'Compute with julianday() or strftime().';
      if (kind === 'text') return digits ? undefined : 'To compute with it, use number(column).';
      return kind === 'unclear' ? '' : undefined;
    case 'pattern':
      if (!respelt || (kind === 'date' && ISO_PATTERN.test(use.pattern))) return undefined;
      return 'A pattern would be matched against that form, not against the cell.';
    case 'spelling': {
      const { from = 0, length = 0 } = use;
      const cutsFields = ISO_FIELDS.includes(from) && !INSIDE_ISO_FIELDS.includes(from + length - 1);
      return !respelt || (kind === 'date' && cutsFields) ? undefined : 'Use it as it is: it needs no cleaning.';
    }
  }
}

/** SQLite sorts text by its characters, and holds it to be greater than any number. */
function adviceOnText(column: Column, use: Use): string | undefined {
  const withNumber =
    use.as === 'comparison' && (typeof use.literal === 'number' || use.columns.some(({ kind }) => kind === 'number'));
  if (withNumber) return 'The function around it gives text. To compare that with a number, CAST it.';
  if (column.kind !== 'number') return undefined;
  if (use.as === 'order' || (use.as === 'comparison' && use.ordered))
    return 'The function around it gives text. Leave that out, or CAST its result.';
  return use.as === 'spelling' || use.as === 'pattern' ? adviceOn(column, use) : undefined;
}

/** Throws a `SqlError` that names the next move. */
export function checkUse(column: Column, use: Use): void {
  refuseWith(column, adviceOn(column, use));
}

/** The same, for text that a function has made of a column's numbers or dates. */
export function checkTextUse(column: Column, use: Use): void {
  refuseWith(column, adviceOnText(column, use));
}

function refuseWith(column: Column, advice: string | undefined): void {
  if (advice === undefined) return;
  const note = noteOn(column) ?? `Column ${quote(column.name, 120)} is text.`;
  throw new SqlError(`Not run, since the answer could be wrong. ${note} ${advice}`.trim());
}
