// The SQL functions that read an unclear column on purpose, and sums that neither guess nor drift.
import { quote } from '../../text';
import { isoDate, readDate } from './dates';
import { readNumber, withoutNoise } from './numbers';
import { type Accumulator, type DatabaseOptions, SqlError, type Value } from './sqlite';

const MOST_DECIMALS = 12;

function refuse(name: string, text: string, why: string): never {
  throw new SqlError(`${name}() was given ${quote(text, 60)}, which ${why}.`);
}

/** The one value that all readings agree on or, failing that, the one that was asked for. */
function chosen<Read>(readings: Record<string, Read | undefined>, wanted: Value | undefined): Read | undefined {
  const values = new Set(Object.values(readings).filter((value) => value !== undefined));
  return values.size === 1 ? [...values][0] : readings[String(wanted)];
}

function number(value: Value = null, mark?: Value): Value {
  if (typeof value !== 'string') return value;
  if (!/\p{Nd}/u.test(value)) return null;
  const { values, factor = 1 } =
    readNumber(value) ?? refuse('number', value, 'is not one number; use CASE or replace()');
  if (Number.isNaN(factor))
    refuse('number', value, 'has a letter that may stand for a unit or a factor; use replace()');
  const read = chosen(values, mark) ?? refuse('number', value, "is ambiguous; add the decimal mark, '.' or ','");
  return withoutNoise(read * factor);
}

function unit(value: Value = null): Value {
  return (typeof value === 'string' && readNumber(value)?.unit) || null;
}

function date(value: Value = null, order?: Value): Value {
  const text = String(value ?? '');
  if (!/\p{Nd}/u.test(text)) return null;
  const read = readDate(text) ?? refuse('iso_date', text, 'is not a date with a year; use CASE');
  const readings = { DMY: isoDate(read, 'DMY', true), MDY: isoDate(read, 'MDY', true) };
  return (
    chosen(readings, String(order).toUpperCase()) ??
    refuse('iso_date', text, "is ambiguous; add the order, 'DMY' or 'MDY'")
  );
}

function decimalsOf(value: number): number {
  const [digits = '', exponent = 0] = String(withoutNoise(value)).split('e');
  return Math.max(0, (digits.split('.')[1]?.length ?? 0) - Number(exponent));
}

/** SQLite's own takes '1.234,50' for 1.234 and 'n/a' for 0, and 0.1 + 0.2 - 0.3 for a little more than nothing. */
class Sum implements Accumulator {
  #count = 0;
  #whole = 0n;
  #fractions = 0;
  #decimals = 0;

  constructor(private readonly name: 'sum' | 'total' | 'avg') {}

  add(value: Value): void {
    this.#take(value, 1);
  }

  remove(value: Value): void {
    this.#take(value, -1);
  }

  result(): Value {
    if (this.#count === 0) return this.name === 'total' ? 0 : null;
    const near = Number(this.#whole) + this.#fractions;
    if (this.name === 'sum' && this.#decimals === 0 && !Number.isSafeInteger(near)) return this.#whole;
    const sum = this.#decimals > MOST_DECIMALS ? near : Number(near.toFixed(this.#decimals));
    return this.name === 'avg' ? sum / this.#count : sum;
  }

  #take(given: Value, sign: 1 | -1): void {
    if (given === null) return;
    // Three decimals may be thousands.
    if (typeof given === 'string' && !/^-?\d+(\.(\d\d?|\d{4,}))?$/.test(given))
      refuse(this.name, given, 'is text; put number() around it');
    const value = typeof given !== 'string' ? given : given.includes('.') ? Number(given) : BigInt(given);
    if (typeof value === 'number' && !Number.isFinite(value)) refuse(this.name, String(value), 'is no number');
    const whole = typeof value === 'bigint' ? value : Math.trunc(value);
    this.#count += sign;
    this.#whole += BigInt(whole) * BigInt(sign);
    if (typeof value === 'bigint' || whole === value) return;
    // The fractions are added apart, so that a large sum does not cost them digits.
    this.#fractions += (value % 1) * sign;
    this.#decimals = Math.max(this.#decimals, decimalsOf(value));
  }
}

export const SQL_FUNCTIONS: Pick<DatabaseOptions, 'functions' | 'aggregates'> = {
  functions: { number, unit, iso_date: date },
  aggregates: { sum: () => new Sum('sum'), total: () => new Sum('total'), avg: () => new Sum('avg') },
};
