// Text that changes by itself: clocks, relative times, counters and prices.

const TIME = new RegExp(
  [
    String.raw`\b(?:in )?(?:about |over |less than )?(?:\d+|an?|one|a few) ?(?:sec(?:ond)?s?|min(?:ute)?s?|hours?|hrs?|days?|weeks?|months?|years?)\b(?: ago| left)?`,
    String.raw`\b\d+ ?(?:ms|[smhd])\b(?: ago| left)?`,
    String.raw`\b(?:just now|moments? ago|now|yesterday)\b`,
    String.raw`\d{1,2}:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]m\b)?`,
    String.raw`\d+ ?(?:秒钟?|分钟|小时|天)[前后]?|刚刚`,
  ].join('|'),
  'gi',
);
// `#1042`, `INV-1042` and `2024-01-05` are names, not amounts.
const TOKEN = /#\d+|[a-z]+[-_]?\d[\w-]*|\d+(?:-\d+)+|\d+\/\d+\/\d+|\d+(?:[.,]\d+)*|\p{L}+/giu;

const CLOCKS = /\d+:\d\d(:\d\d)?(\.\d+)?|\d+\s*(ms|s|secs?|seconds?|mins?|minutes?)\b|\d+\s*(秒|分钟)/g;
const BADGES = /[([]\s*\d+\+?\s*[)\]]|\d+\s+(new|unread|items?)\b|[$€£¥]\s?[\d.,]+/g;
const ROW_FIGURES = /[$€£¥]\s?[\d.,]+|\d+[.,]\d+|\d+:\d\d(:\d\d)?|\d+\s*\p{L}+ ago|just now|\b\d{1,2}\b/gu;

interface Wording {
  words: string[];
  /** The numbers that do not read as counts, or all of them if each does. */
  serials: string[];
}

/** "40%", "(3)", "3/10", "Views: 3" and "3 likes", but not "Job 3 running". */
function readsAsCount(before: string, after: string): boolean {
  if (/^(\s?%|\)|\s?\/\s?\d)/.test(after) || /(s|count|score|total): $/i.test(before)) return true;
  return /^\s\p{Ll}/u.test(after) && !/\p{L} $/u.test(before);
}

/** Without clocks and timers. Stored fingerprints are hashes of the result, so it must not change. */
export function withoutClocks(text: string): string {
  return text.replace(CLOCKS, '');
}

/** A label without the count or price that it carries: "Cart (2)", "3 new", "Pay $12.50". */
export function withoutBadges(label: string): string {
  return label.replace(BADGES, '');
}

/** A row without what changes while it stays the same row: prices, decimals, times and numbers under 100. */
export function withoutRowFigures(row: string): string {
  return row.replace(ROW_FIGURES, ' ');
}

/** Without clocks, durations and relative times such as "2 days ago". */
export function withoutTimes(text: string): string {
  return text.replace(TIME, ' ');
}

/** Without times that count from the present, such as "2 days ago". A duration such as "12 months" stays. */
export function withoutAges(text: string): string {
  return text.replace(TIME, (time) => (/(ago|just now|前|刚刚)$/i.test(time) ? '' : time));
}

/** A text split into its words and its identifying numbers, without times. */
export function wordingOf(text: string): Wording {
  const timeless = withoutTimes(text);
  const [words, counts, serials]: [string[], string[], string[]] = [[], [], []];
  for (const { 0: token, index } of timeless.matchAll(TOKEN)) {
    const end = index + token.length;
    // "1 like" becomes "2 likes".
    if (!/^[\d.,]+$/.test(token)) words.push(token.toLowerCase().replace(/(?<=...)s$/, ''));
    else
      (readsAsCount(timeless.slice(Math.max(0, index - 8), index), timeless.slice(end, end + 4))
        ? counts
        : serials
      ).push(token);
  }
  return { words, serials: serials.length > 0 ? serials : counts };
}

/** The same for two texts that differ only in clocks and counters. */
export function gistOf(text: string): string {
  return wordingOf(text).words.join(' ');
}
