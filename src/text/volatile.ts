// Which changes to a text are the passing of time, and which make it another text.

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

export interface Wording {
  words: string[];
  /** The numbers that do not read as counts, or all of them if each does. */
  serials: string[];
}

/** "40%", "(3)", "3/10", "Views: 3" and "3 likes", but not "Job 3 running". */
function readsAsCount(before: string, after: string): boolean {
  if (/^(\s?%|\)|\s?\/\s?\d)/.test(after) || /(s|count|score|total): $/i.test(before)) return true;
  return /^\s\p{Ll}/u.test(after) && !/\p{L} $/u.test(before);
}

export function withoutTimes(text: string): string {
  return text.replace(TIME, ' ');
}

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
