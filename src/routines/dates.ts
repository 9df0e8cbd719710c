import dayjs from 'dayjs';
import customParseFormat from 'dayjs/plugin/customParseFormat.js';
import { RELATIVE_DAYS } from '../lexicon/routines';
import { anyPhrase } from '../lexicon/word-list';
import { fold } from '../text/fold';
import { findPhrase } from '../text/words';

dayjs.extend(customParseFormat);

/** Day.js formats, which stored routines name. Where two spell a date alike, the earlier one is taken. */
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

export function formatDate(date: Date, format: DateFormat): string {
  return dayjs(date).format(format);
}

/** Undefined unless `text` is a real date, spelled exactly in this format, in any case. */
export function parseDate(text: string, format: DateFormat): Date | undefined {
  const capitalized = text.toLowerCase().replace(/[a-z]/, (initial) => initial.toUpperCase());
  const day = dayjs(capitalized.trim(), format, true);
  // Outside these years, eight digits are more likely an id.
  return day.isValid() && day.year() >= 1900 && day.year() < 3000 ? day.toDate() : undefined;
}

const ANY_RELATIVE_DAY = new RegExp(RELATIVE_DAYS.map(([, phrases]) => anyPhrase(phrases)).join('|'), 'gi');

/** The phrases such as "yesterday" or "3 days ago" in a text. */
export function relativeDatesIn(text: string): string[] {
  return [...new Set(text.match(ANY_RELATIVE_DAY))].filter((phrase) => findPhrase(text, phrase).length > 0);
}

/** Undefined unless the whole of `phrase` is a relative date. */
export function resolveRelative(phrase: string, now: Date): Date | undefined {
  const words = fold(phrase);
  const [days] = RELATIVE_DAYS.find(([, phrases]) => new RegExp(`^(?:${anyPhrase(phrases)})$`).test(words)) ?? [];
  const count = Number(/\d+/.exec(words) ?? 1);
  return days === undefined
    ? undefined
    : dayjs(now)
        .startOf('day')
        .add(count * days, 'day')
        .toDate();
}
