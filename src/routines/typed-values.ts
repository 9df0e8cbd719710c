// Numbers and dates, between how people and pages write them and the one form in which a routine keeps them.
import { readDate } from '../data/query/dates';
import { readNumber, withoutNoise } from '../data/query/numbers';
import type { NumberFormat, ValueForm } from './variable';

export const PLAIN_NUMBER: NumberFormat = { mark: '.', decimals: 0, group: '' };

/** The one value that the readings agree on, or the one in the known way of writing. */
function agreed<Value>(readings: Record<string, Value | undefined>, known: string | undefined): Value | undefined {
  if (known) return readings[known];
  const [value, another] = new Set(Object.values(readings).filter((each) => each !== undefined));
  return another === undefined ? value : undefined;
}

function plainNumber(value: number): string {
  return value.toLocaleString('en-US', { useGrouping: false, maximumFractionDigits: 15 }).replace(/^-0$/, '0');
}

/** Undefined if it does not parse, or parses in two ways. */
export function parseValue(
  text: string,
  { type, mark, order }: Pick<ValueForm, 'type' | 'mark' | 'order'>,
): string | undefined {
  if (type === 'text') return text;
  if (type === 'date') {
    const days = readDate(text.trim())?.days ?? {};
    // A date that has only one reading, such as 3/24/2027, means that day wherever it is written.
    const day = agreed(days, undefined) ?? agreed(days, order);
    return day?.length === 10 ? day : undefined;
  }
  const { values = {}, factor = 1 } = readNumber(text) ?? {};
  const value = (agreed(values, undefined) ?? agreed(values, mark) ?? Number.NaN) * factor;
  return Math.abs(value) <= Number.MAX_SAFE_INTEGER ? plainNumber(withoutNoise(value)) : undefined;
}

/** What an example shows of how its like are written. */
export function habitsOf(example: string): Pick<ValueForm, 'mark' | 'order'> {
  const only = <Key extends string>(readings: Partial<Record<Key, unknown>> = {}): Key | undefined => {
    const [key, another] = (Object.keys(readings) as Key[]).filter((each) => readings[each] !== undefined);
    return another ? undefined : key;
  };
  return { mark: only(readNumber(example)?.values), order: only(readDate(example.trim())?.days) };
}

export function spellNumber(value: string, { mark, decimals, group }: NumberFormat): string {
  const [, sign, whole, fraction = ''] = /^(-?)(\d+)(?:\.(\d+))?$/.exec(value) ?? [];
  if (!whole) return value;
  const digits = fraction.padEnd(decimals, '0');
  return `${sign}${whole.replace(/\B(?=(\d{3})+$)/g, group)}${digits && mark}${digits}`;
}

/** The ways to write a number, the plainest first. */
export function numberFormats(usual: NumberFormat['mark'] = '.'): NumberFormat[] {
  return ([usual, usual === '.' ? ',' : '.'] as const).flatMap((mark) =>
    ['', mark === '.' ? ',' : '.', ' '].flatMap((group) =>
      [0, 2, 1, 3, 4].map((decimals) => ({ mark, decimals, group })),
    ),
  );
}
