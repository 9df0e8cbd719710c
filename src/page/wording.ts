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
// `#1042` and `INV-1042` are names, not amounts.
const TOKEN = /#\d+|[a-z]+[-_]?\d[\w-]*|\d+(?:[.,]\d+)*|\p{L}+/giu;
const COUNTED = /^(?:\s?%|\)|\s?\/\s?\d|\s\p{Ll})/u;

export interface Wording {
  words: string[];
  /** The first number that does not read as a count ("3 likes", "(3)", "40%", "Seen: 3"), or else the first. */
  serial: string | undefined;
}

export function wordingOf(text: string): Wording {
  const timeless = text.replace(TIME, ' ');
  const words: string[] = [];
  let first: string | undefined;
  let serial: string | undefined;
  for (const { 0: token, index } of timeless.matchAll(TOKEN)) {
    if (!/^\d/.test(token)) {
      // "1 like" becomes "2 likes".
      words.push(token.toLowerCase().replace(/(?<=...)s$/, ''));
      continue;
    }
    first ??= token;
    const counted = COUNTED.test(timeless.slice(index + token.length)) || timeless.slice(0, index).endsWith(': ');
    if (!counted) serial ??= token;
  }
  return { words, serial: serial ?? first };
}

/** The same for two texts that differ only in clocks and counters. */
export function gistOf(text: string): string {
  return wordingOf(text).words.join(' ');
}
