// A workbook's numbers as text that means what the user sees.
import { format, getFormatInfo } from 'numfmt';
import { DAY_MS } from '../time';
import { withoutNoise } from './query/numbers';

/** From day 0 of the 1900 date system to that of the 1904 one. */
const DAYS_TO_1904 = 1462;
/** Quoted and escaped characters, and sections in brackets. */
const LITERALS = /"[^"]*"|[\\_*].|\[[^\]]*\]/g;

export interface CellFormat {
  spell(value: number): string;
  currency?: string;
}

/** The number that the workbook stores for a date. */
export function serialOf(date: Date, is1904: boolean): number {
  const days = (date.getTime() - Date.UTC(1899, 11, 30)) / DAY_MS;
  // The 1900 system counts a 29 February that never was.
  return is1904 ? days - DAYS_TO_1904 : days < 61 ? days - 1 : days;
}

function spellDate(serial: number, type: string, is1904: boolean): string {
  const hasTime = type === 'datetime' || Math.round((serial % 1) * 86_400) % 86_400 !== 0;
  return format(hasTime ? 'yyyy-mm-dd hh:mm:ss' : 'yyyy-mm-dd', serial + (is1904 ? DAYS_TO_1904 : 0));
}

/** Never rounded to what is shown, or sums would differ from the workbook's own. */
function spellNumber(value: number, decimals: number): string {
  const exact = withoutNoise(value);
  if (Math.abs(exact) >= 1e15) return exact.toLocaleString('en', { useGrouping: false });
  const padded = exact.toFixed(Math.min(decimals, 10));
  return Number(padded) === exact ? padded : String(exact);
}

export function cellFormat(pattern: string, is1904: boolean): CellFormat {
  const { type, isDate, isPercent, maxDecimals } = getFormatInfo(pattern);
  const bare = pattern.replace(LITERALS, ' ');
  if (type === 'time' || /\[(?:h+|m+|s+)\]/i.test(pattern)) {
    const clock = /s/i.test(bare) ? 'hh:mm:ss' : 'hh:mm';
    const isDuration = /\[(?:h+|m+|s+)\]/i.test(pattern);
    const elapsed = (value: number): string => format(clock.replace('hh', '[hh]'), Math.abs(value));
    return {
      spell: (value) =>
        isDuration || value < 1 ? `${value < 0 ? '-' : ''}${elapsed(value)}` : spellDate(value, 'datetime', is1904),
    };
  }
  if (isDate) return { spell: (value) => spellDate(value, type, is1904) };
  const decimals = type === 'general' || type === 'scientific' ? 0 : maxDecimals;
  if (isPercent) return { spell: (value) => `${spellNumber(value * 100, decimals)}%` };
  // Postcodes, phone numbers and ids: 00000, (###) ###-####, "INV-"0000.
  const isMask = !/[.,?e/]/i.test(bare) && /00|[0#][ ()-]+[0#]/.test(bare);
  const [, code, sign] = /\[\$([^\]-]+)|(?<!\[)(\p{Sc})/u.exec(pattern) ?? [];
  return {
    spell: (value) => (isMask && Number.isSafeInteger(value) ? format(pattern, value) : spellNumber(value, decimals)),
    currency: code ?? sign,
  };
}
