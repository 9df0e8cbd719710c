import { truncate } from '../text';
import { LONGEST_URL } from '../url';
import type { ActionCall } from './action';

// Every call is stored, shown, and handed to Chrome, whichever driver made it.

const LONGEST_TEXT = 100_000;
const LONGEST_BY_NAME = new Map([
  ['url', LONGEST_URL],
  // Encoded in the search page's address, a Chinese character takes nine.
  ['query', 1500],
]);
/** Chrome's ids and coordinates have 32 bits, and it never answers some commands with more. */
const LARGEST_NUMBER = 2 ** 31 - 1;

/** The refusal for a parameter that is out of all proportion. Those that the action does not know count too. */
export function whyOversized({ name, params }: ActionCall): string | undefined {
  for (const [key, value] of Object.entries(params)) {
    const where = `${name}: ${truncate(key, 40)}`;
    if (typeof value === 'number' && Math.abs(value) > LARGEST_NUMBER) return `${where} is far too large a number.`;
    const { length } = typeof value === 'string' ? value : (JSON.stringify(value) ?? '');
    const limit = LONGEST_BY_NAME.get(key) ?? LONGEST_TEXT;
    if (length <= limit) continue;
    const advice =
      limit === LONGEST_TEXT ? 'Shorten it, or write it in parts: save_file and edit_text can append.' : 'Shorten it.';
    return `${where} has ${length} characters, and the limit is ${limit}. ${advice}`;
  }
  return undefined;
}
