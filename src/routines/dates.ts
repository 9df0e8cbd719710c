import { escapeRegExp } from '../text';
import { fold } from '../text/fold';
import { findPhrase } from '../text/words';

/** Where two spell a date alike, the earlier one is taken. */
export const DATE_FORMATS = [
  'YYYY-MM-DD',
  'MM/DD/YYYY',
  'DD/MM/YYYY',
  'M/D/YYYY',
  'D/M/YYYY',
  'DD.MM.YYYY',
  'D.M.YYYY',
  'DD-MM-YYYY',
  'YYYY/MM/DD',
  'YYYY/M/D',
  'YYYYMMDD',
  'YYYY年M月D日',
  'MMMM D, YYYY',
  'MMM D, YYYY',
  'D MMMM YYYY',
  'D MMM YYYY',
] as const;
export type DateFormat = (typeof DATE_FORMATS)[number];

export const ISO: DateFormat = 'YYYY-MM-DD';

const MONTHS = 'January February March April May June July August September October November December'.split(' ');
const FIELDS = /YYYY|MMMM|MMM|MM|M|DD|D/g;

export function formatDate(date: Date, format: DateFormat): string {
  const month = MONTHS[date.getMonth()] ?? '';
  return format.replace(FIELDS, (field) => {
    if (field === 'YYYY') return String(date.getFullYear());
    if (field.length > 2) return field === 'MMM' ? month.slice(0, 3) : month;
    return String(field.startsWith('M') ? date.getMonth() + 1 : date.getDate()).padStart(field.length, '0');
  });
}

/** Undefined unless `text` is a real date, spelled exactly in this format. */
export function parseDate(text: string, format: DateFormat): Date | undefined {
  const pattern = escapeRegExp(format).replace(FIELDS, (field) => {
    if (field === 'YYYY') return '(?<year>(?:19|2\\d)\\d\\d)';
    if (field.length > 2) return '(?<name>[a-z]+)';
    return `(?<${field.startsWith('M') ? 'month' : 'day'}>\\d{${field.length},2})`;
  });
  const { year, month, name, day } = new RegExp(`^${pattern}$`, 'i').exec(text.trim())?.groups ?? {};
  if (!year) return undefined;
  const monthIndex = name ? MONTHS.findIndex((full) => fold(full).startsWith(fold(name))) : Number(month) - 1;
  const date = new Date(Number(year), monthIndex, Number(day));
  return fold(formatDate(date, format)) === fold(text) ? date : undefined;
}

const NAMED_DAYS: Record<string, number> = {
  'the day before yesterday': -2,
  'the day after tomorrow': 2,
  'a week ago': -7,
  'in a week': 7,
  yesterday: -1,
  today: 0,
  tomorrow: 1,
  前天: -2,
  昨天: -1,
  昨日: -1,
  今天: 0,
  今日: 0,
  明天: 1,
  后天: 2,
};
const RELATIVE = new RegExp(
  `${Object.keys(NAMED_DAYS).join('|')}|\\d{1,3} (?:day|week)s? (?:ago|from now)|in \\d{1,3} (?:day|week)s?|\\d{1,3} ?[天周][前后]`,
  'gi',
);

/** The phrases such as "yesterday" or "3 days ago" in a text. */
export function relativeDatesIn(text: string): string[] {
  return [...new Set(text.match(RELATIVE))].filter((phrase) => findPhrase(text, phrase).length > 0);
}

/** Undefined unless the whole of `phrase` is a relative date. */
export function resolveRelative(phrase: string, now: Date): Date | undefined {
  const words = fold(phrase);
  if (words.match(RELATIVE)?.[0] !== words) return undefined;
  const counted = Number(/\d+/.exec(words)) * (/week|周/.test(words) ? 7 : 1) * (/ago|前/.test(words) ? -1 : 1);
  return new Date(now.getFullYear(), now.getMonth(), now.getDate() + (NAMED_DAYS[words] ?? counted));
}
