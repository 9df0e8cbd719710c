// Decides from all of a column's cells how it is read.
import { NO_VALUE } from '../../lexicon/data';
import { quote } from '../../text';
import { isoDate, readDate, type WrittenDate } from './dates';
import { isCurrency, isIdentifier, readNumber, type WrittenNumber } from './numbers';
import type { TableDefinition, Value } from './sqlite';

export interface ColumnReading {
  /** `unclear`: numbers or dates that have no one reading. They stay text. */
  kind: 'number' | 'date' | 'text' | 'unclear';
  type: TableDefinition['columns'][number]['type'];
  /** For the model: how it was read, or why it is unclear and what to do. */
  note?: string;
  /** What SQL sees for each cell, where that is not its text. */
  values?: Map<string, Value>;
  /** Some value is spelt differently from its cell. */
  respelt?: boolean;
  /** Text of digits alone, which SQLite does cast rightly. `padded`: some have leading zeros. */
  digits?: 'plain' | 'padded';
  hasTimes?: boolean;
}

const TEXT: ColumnReading = { kind: 'text', type: 'text' };
const EXAMPLES = 3;
const USE_NUMBER = 'number(column) gives each number, and NULL for words';

function examples(cells: Iterable<string>): string {
  const all = [...cells];
  return `${all
    .slice(0, EXAMPLES)
    .map((cell) => quote(cell, 40))
    .join(', ')}${all.length > EXAMPLES ? ', …' : ''}`;
}

function unclear(note: string): ColumnReading {
  return { kind: 'unclear', type: 'text', note };
}

function readAll<Read>(cells: string[], read: (cell: string) => Read | undefined): Map<string, Read> {
  const all = new Map<string, Read>();
  let missed = 0;
  for (const cell of cells) {
    const value = read(cell);
    if (value) all.set(cell, value);
    else if (++missed > cells.length / 2) return new Map();
  }
  return all;
}

/** The first of two conventions that fits every cell, or the cells that leave it open or contradict each other. */
function convention<Name, Read>(
  cells: Map<string, Read>,
  [one, other]: [Name, Name],
  valueIn: (read: Read, name: Name) => unknown,
): { fits: Name } | { open: string } | { mixed: string[] } {
  const find = (test: (read: Read) => boolean): string | undefined => [...cells].find(([, read]) => test(read))?.[0];
  const [notOne, notOther] = [one, other].map((name) => find((read) => valueIn(read, name) === undefined));
  if (notOne && notOther) return { mixed: [notOne, notOther] };
  const open = notOne || notOther ? undefined : find((read) => valueIn(read, one) !== valueIn(read, other));
  return open ? { open } : { fits: notOne ? other : one };
}

function unitsOf(numbers: WrittenNumber[]): string[] {
  const units = new Set(numbers.filter(({ unit, values }) => unit || values['.'] !== 0).map(({ unit }) => unit));
  // "1 star" and "2 stars" agree, and a list of prices may name its currency only once.
  for (const unit of units) if (unit.length > 2) units.delete(`${unit}s`);
  if ([...units].some(isCurrency)) units.delete('');
  return [...units];
}

function asNumbers(cells: Map<string, WrittenNumber>, known?: '.'): ColumnReading {
  const shortened = [...cells].filter(([, { factor }]) => factor !== undefined).map(([cell]) => cell);
  if (shortened.length > 0)
    return unclear(`has shortened numbers (${examples(shortened)}); number(column) multiplies them out`);
  const units = unitsOf([...cells.values()]);
  if (units.length > 1)
    return unclear(`mixes units (${examples(units)}); keep them apart, with number(column) and unit(column)`);
  const found = convention(cells, ['.', ','] as const, ({ values }, name) => values[name]);
  const mark = known && 'open' in found ? { fits: known } : found;
  if ('mixed' in mark) return unclear(`mixes decimal points and commas (${examples(mark.mixed)}); ${USE_NUMBER}`);
  if ('open' in mark)
    return unclear(
      `is ambiguous: ${quote(mark.open, 40)} may have decimals or thousands. Find out or ask which, then give the decimal mark: number(column, '.') or number(column, ',')`,
    );
  const values = new Map([...cells].map(([cell, read]) => [cell, read.values[mark.fits] ?? null]));
  const changed = [...values].filter(([cell, value]) => Number(cell) !== value);
  const [cell, value] = changed.find(([written]) => /\d[.,' ]\d/.test(written)) ?? changed[0] ?? [];
  const isWhole =
    !units[0] && [...values].every(([written, read]) => Number.isInteger(read) && !/[.,]\d\d?\)?$/.test(written));
  return {
    kind: 'number',
    type: isWhole ? 'integer' : 'real',
    note: `is read as numbers${cell ? ` (${quote(cell, 40)} is ${value})` : ''}`,
    values,
    respelt: changed.length > 0,
  };
}

function asDates(cells: Map<string, WrittenDate>): ColumnReading {
  const order = convention(cells, ['DMY', 'MDY'] as const, ({ days }, name) => days[name]);
  const advice = "iso_date(column, 'DMY') or iso_date(column, 'MDY')";
  if ('mixed' in order)
    return unclear(`mixes day-first and month-first dates (${examples(order.mixed)}); read each with ${advice}`);
  if ('open' in order)
    return unclear(
      `is ambiguous: ${quote(order.open, 40)} may have the day or the month first. Find out or ask which, then use ${advice}`,
    );
  const dates = [...cells.values()];
  const inUtc = new Set(dates.flatMap(({ offset }) => offset ?? [])).size > 1;
  const values = new Map([...cells].map(([cell, date]) => [cell, isoDate(date, order.fits, inUtc) ?? null]));
  const [cell, value] = [...values].find(([written, read]) => written !== read) ?? [];
  return {
    kind: 'date',
    type: 'text',
    note: `is read as ISO dates${inUtc ? ' in UTC' : ''}${cell ? ` (${quote(cell, 40)} is '${value}')` : ''}`,
    values,
    respelt: cell !== undefined,
    hasTimes: dates.some(({ time }) => time),
  };
}

function asText(cells: string[]): ColumnReading {
  if (!cells.every((cell) => /^[\d.:-]+$/.test(cell))) return TEXT;
  if (!cells.every((cell) => /^\d+$/.test(cell))) return { kind: 'text', type: 'natural' };
  const sameLength = cells.every(({ length }) => length === cells[0]?.length);
  const digits = cells.some((cell) => /^0./.test(cell)) ? 'padded' : 'plain';
  return { kind: 'text', type: sameLength ? 'text' : 'natural', digits };
}

/** Phone numbers and ids, unlike amounts, are all equally long. */
function areIdentifiers(cells: string[]): boolean {
  // Beside a negative number, a plus is a sign and starts no phone number.
  const unsigned = cells.some((cell) => /^[-−]\d/.test(cell)) ? cells.filter((cell) => !cell.startsWith('+')) : cells;
  return (
    unsigned.some(isIdentifier) || cells.every((cell) => /^\d{10,}$/.test(cell) && cell.length === cells[0]?.length)
  );
}

/** `cells` are trimmed. An empty one is NULL in every reading. */
export function readColumn(cells: string[], decimalMark?: '.'): ColumnReading {
  const distinct = [...new Set(cells)].filter(Boolean);
  const blanks = new Set(distinct.filter((cell) => cell.length < 16 && NO_VALUE.test(cell)));
  const filled = distinct.filter((cell) => !blanks.has(cell));
  if (filled.length === 0) return TEXT;
  if (areIdentifiers(filled)) return asText(distinct);
  const dates = readAll(filled, readDate);
  const numbers = dates.size === filled.length ? undefined : readAll(filled, readNumber);
  const areNumbers = numbers !== undefined && numbers.size > dates.size;
  const read = areNumbers ? numbers : dates;
  if (read.size === 0) return asText(distinct);
  const others = filled.filter((cell) => !read.has(cell));
  if (others.length > 0)
    return unclear(
      areNumbers
        ? `mixes numbers with other text (${examples(others)}); ${USE_NUMBER}`
        : `mixes dates with other text (${examples(others)}); iso_date(column) gives each date, and NULL for words`,
    );
  const reading = areNumbers ? asNumbers(numbers, decimalMark) : asDates(dates);
  if (!reading.values || blanks.size === 0) return reading;
  for (const blank of blanks) reading.values.set(blank, null);
  const count = cells.filter((cell) => blanks.has(cell)).length;
  const note = `${reading.note}, with NULL for ${count} ${count === 1 ? 'cell' : 'cells'} (${examples(blanks)})`;
  return { ...reading, note, respelt: true };
}
