const FORMATS = new Map(
  Object.entries({
    date: 'a date as YYYY-MM-DD',
    time: 'a time as HH:MM',
    'datetime-local': 'a date and time as YYYY-MM-DDTHH:MM',
    month: 'a month as YYYY-MM',
    week: 'a week as YYYY-Www',
    color: 'a colour as #rrggbb',
    range: 'a number',
  }),
);

/** What to write for an input that is set as a whole rather than typed into; undefined for any other. */
export function formatOf(type: string): string | undefined {
  return FORMATS.get(type);
}

const pad = (part: string | number): string => String(part).padStart(2, '0');

function toDate(text: string): string {
  const [, year, month = '', day = ''] = /^(\d{4})\D(\d\d?)(?:\D(\d\d?))?/.exec(text) ?? [];
  if (year) return `${year}-${pad(month)}-${pad(day)}`;
  const [, first = '', second = '', lastYear] = /^(\d\d?)[-/.](\d\d?)[-/.](\d{4})/.exec(text) ?? [];
  if (lastYear) {
    // 03/04 is read as the field itself shows it, in the browser's language.
    const localOrder = new Date(2000, 10, 22).toLocaleDateString();
    const dayFirst = +first > 12 || (+second <= 12 && localOrder.indexOf('22') < localOrder.indexOf('11'));
    return `${lastYear}-${pad(dayFirst ? second : first)}-${pad(dayFirst ? first : second)}`;
  }
  const named = /[a-z]{3}.*\d{4}/i.test(text) ? new Date(text.replace(/(?<=\d)(st|nd|rd|th)/, '')) : undefined;
  return named ? `${named.getFullYear()}-${pad(named.getMonth() + 1)}-${pad(named.getDate())}` : '';
}

function toTime(text: string): string {
  const [, hour, rest = ':00', half] = /(\d\d?)((?::\d\d){1,2}|(?= ?[ap]\.?m))? ?(?:([ap])\.?m\.?)?$/i.exec(text) ?? [];
  if (!hour || (!half && !text.includes(':'))) return '';
  return pad(half ? (+hour % 12) + (/p/i.test(half) ? 12 : 0) : hour) + (rest || ':00');
}

function toColour(text: string): string {
  const context = new OffscreenCanvas(1, 1).getContext('2d');
  const colour = /^[\da-f]{6}$/i.test(text) ? `#${text}` : text;
  if (!context || !CSS.supports('color', colour)) return '';
  context.fillStyle = colour;
  return context.fillStyle;
}

/** The input's own notation for a value as people write it; empty if it cannot be read. */
export function toInputValue(type: string, text: string): string {
  if (type === 'date') return toDate(text);
  if (type === 'month') return toDate(text).slice(0, 7);
  if (type === 'time') return toTime(text);
  if (type === 'datetime-local') return `${toDate(text)}T${toTime(text)}`;
  if (type === 'color') return toColour(text);
  return type === 'range' && Number.isNaN(Number(text)) ? '' : text;
}
