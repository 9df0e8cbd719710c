// Dates as people write them.

export type DateOrder = 'DMY' | 'MDY';

export interface WrittenDate {
  /** As YYYY-MM-DD, or YYYY-MM, in each order that it can be read in: 03/04/2026 has two. */
  days: Partial<Record<DateOrder, string>>;
  /** HH:MM:SS */
  time?: string;
  /** From UTC, as +HH:MM. */
  offset?: string;
}

const LANGUAGES = ['en', 'de', 'fr', 'es', 'pt', 'it', 'nl', 'ru'];
const TIME =
  /(?:t|,? (?:at |um |à )?)(\d{1,2}):(\d\d)(?::(\d\d)(?:\.\d+)?)? ?(?:([ap])m)? ?(z|utc|gmt)?(?:([-+]\d\d):?(\d\d))?$/;
const YEAR_FIRST = /^(\d{4}) ?[-/.年] ?(\d{1,2})(?: ?[-/.月] ?(\d{1,2})日?|月)$/;
const YEAR_LAST = /^(\d{1,2})([-/.]) ?(\d{1,2})\2 ?(\d{4}|\d\d)$/;
/** Two digits mean 1969 to 2068, as in POSIX. */
const FIRST_SHORT_YEAR = 69;

let monthsByName: Map<string, number> | undefined;

function monthNames(): Map<string, number> {
  const names = new Map([['sept', 9]]);
  for (const language of LANGUAGES) {
    for (const options of [{ month: 'long' }, { month: 'short' }, { month: 'long', day: 'numeric' }] as const) {
      const format = new Intl.DateTimeFormat(language, options);
      for (let month = 1; month <= 12; month++) {
        const name = format.formatToParts(new Date(2000, month - 1, 15)).find(({ type }) => type === 'month');
        if (name) names.set(name.value.toLowerCase().replace('.', ''), month);
      }
    }
  }
  return names;
}

function twoDigits(value: string | number): string {
  return String(value).padStart(2, '0');
}

function isoDay(year: string, month: string | number, day: string | undefined): string | undefined {
  const century = year.length > 2 ? '' : Number(year) < FIRST_SHORT_YEAR ? '20' : '19';
  const isoMonth = `${century}${year}-${twoDigits(month)}`;
  const iso = `${isoMonth}-${twoDigits(day ?? 1)}`;
  if (new Date(iso).getUTCDate() !== Number(day ?? 1)) return undefined;
  return day ? iso : isoMonth;
}

/** "3 March 2026", "Tue, Mar 3rd, 2026", "03-Mar-26" or "March 2026". */
function dayInWords(text: string): string | undefined {
  const words =
    text
      .replace(/^\p{L}+\.?, |^(?:mon|tue|wed|thu|fri|sat|sun)\w* |(?<=\d)(?:st|nd|rd|th|er)\b|\b(?:de|of)\b/gu, ' ')
      .match(/\p{L}+|\d+/gu) ?? [];
  const [name, ...otherNames] = words.filter((word) => /\D/.test(word));
  const numbers = words.filter((word) => /\d/.test(word));
  const [year = '', day] = numbers[0]?.length === 4 ? numbers : numbers.toReversed();
  if (!name || otherNames.length > 0 || numbers.length > 2 || !(day ? /^(\d\d){1,2}$/ : /^\d{4}$/).test(year))
    return undefined;
  monthsByName ??= monthNames();
  const month = monthsByName.get(name);
  return month ? isoDay(year, month, day) : undefined;
}

function daysOf(text: string): WrittenDate['days'] {
  const [, first = '', separator, second = '', year] = YEAR_LAST.exec(text) ?? [];
  if (year && separator === '.')
    // Nobody puts the month first with dots, and 1.2.10 is a version.
    return year.length === 2 && text.length < 8 ? {} : { DMY: isoDay(year, second, first) };
  if (year) return { DMY: isoDay(year, second, first), MDY: isoDay(year, first, second) };
  const [, fullYear, month = '', date] = YEAR_FIRST.exec(text) ?? [];
  const day = fullYear ? isoDay(fullYear, month, date) : dayInWords(text);
  return { DMY: day, MDY: day };
}

export function readDate(cell: string): WrittenDate | undefined {
  if (cell.length < 6 || cell.length > 60) return undefined;
  const text = cell.normalize('NFKC').toLowerCase().trim();
  const [written = '', hours, minutes, seconds = '00', half, utc, offsetHours, offsetMinutes] = TIME.exec(text) ?? [];
  const days = daysOf(text.slice(0, text.length - written.length));
  if (!days.DMY && !days.MDY) return undefined;
  if (!hours) return { days };
  const hour = half ? (Number(hours) % 12) + (half === 'p' ? 12 : 0) : Number(hours);
  if (hour > 23 || Number(minutes) > 59 || Number(seconds) > 59) return undefined;
  const offset = offsetHours ? `${offsetHours}:${offsetMinutes}` : utc && '+00:00';
  return { days, time: `${twoDigits(hour)}:${minutes}:${seconds}`, offset };
}

/** As SQLite's date functions write it, which sorts as text. */
export function isoDate({ days, time, offset }: WrittenDate, order: DateOrder, inUtc: boolean): string | undefined {
  const day = days[order];
  if (!day || !time) return day;
  const moment = inUtc && offset ? new Date(`${day}T${time}${offset}`).toJSON() : undefined;
  return moment?.slice(0, 19).replace('T', ' ') ?? `${day} ${time}`;
}
