import { escapeRegExp } from '../text';
import { UNSPACED } from '../text/words';
import type { Line } from './snapshot';

export const SHOWN_MATCHES = 12;
const CONTEXT_CHARACTERS = 150;
const EXCERPTS_OF_A_TEXT = 4;
/** A longer pattern is too large to compile, and its start is as good a key. */
const LONGEST_QUERY = 1000;

/** The text around a position, with each cut marked. */
function excerpt(text: string, at: number, length: number): string {
  const [start, end] = [Math.max(0, at - CONTEXT_CHARACTERS), at + length + CONTEXT_CHARACTERS];
  return `${start > 0 ? '…' : ''}${text.slice(start, end).toWellFormed()}${end < text.length ? '…' : ''}`;
}

/** Stands for a cell border or a mark, which keeps the digits on its two sides apart. */
const BORDER = '\n';
const OUR_MARKS = /\\?\||\^|_(?=\d)|<br>|~~|\(struck out\)/g;
const LETTER = new RegExp(`[[\\p{L}\\p{N}]--[${UNSPACED}]]`, 'v');

/** Folded, with one kind of space, and with a border for each mark that the map adds to a page's text. */
function normalize(text: string): string {
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\u00ad\u200b]/g, '')
    .replace(/\s/g, ' ')
    .replace(OUR_MARKS, (mark) => BORDER.repeat(mark.length));
}

/** Spacing differs between what is asked for and what a page holds, but "1999" is neither "19 | 99" nor "19^99". */
function patternOf(needle: string): RegExp {
  const characters = [...needle.matchAll(/\S/gu)];
  const atoms = characters.map(({ 0: char, index }, at) => {
    const inNumber = /^\d\d$/.test(needle.slice(index, index + 2));
    return escapeRegExp(char) + (at === characters.length - 1 ? '' : inNumber ? ' *' : '\\s*');
  });
  return new RegExp(atoms.join(''), 'g');
}

/** The offset in `text` of the character that stands at `at` once it is normalized. */
function originalOffset(text: string, at: number): number {
  let [low, high] = [0, text.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (normalize(text.slice(0, middle + 1)).length > at) high = middle;
    else low = middle + 1;
  }
  return low;
}

export interface TextMatch {
  /** The positions of the first and the last part that it touches. */
  first: number;
  last: number;
  /** It neither starts nor ends inside a word. */
  whole: boolean;
  /** Where it starts in the first part. Computed on demand, since most matches are only counted. */
  offset(): number;
}

/**
 * The matcher behind every text search. It ignores case, character width and spacing, and a match may span parts.
 * `glue` is what a reader sees between two parts.
 */
export function findMatches(parts: string[], wanted: string, glue: '' | typeof BORDER = ''): TextMatch[] {
  const needle = normalize(wanted.slice(0, LONGEST_QUERY)).trim();
  if (!needle) return [];
  const normalized = parts.map((part) => normalize(part) + glue);
  const all = normalized.join('');
  const wordCount = (text: string): number => text.split(/\s+/).length;
  const splitsWord = (at: number): boolean => LETTER.test(all.charAt(at - 1)) && LETTER.test(all.charAt(at));
  const matches: TextMatch[] = [];
  let [part, start, end] = [-1, 0, 0];
  const advanceTo = (position: number): number => {
    while (end <= position) [start, end] = [end, end + (normalized[++part] as string).length];
    return part;
  };
  for (const { 0: found, index } of all.matchAll(patternOf(needle))) {
    const [first, inPart] = [advanceTo(index), index - start];
    const after = index + found.length;
    const last = advanceTo(after - 1);
    const whole = (inPart === 0 || !splitsWord(index)) && (after === end || !splitsWord(after));
    // "move" is not in "demo version".
    if (!whole && wordCount(found) > wordCount(needle)) continue;
    matches.push({ first, last, whole, offset: () => originalOffset(parts[first] as string, inPart) });
  }
  return matches;
}

/** The text around each of the first few matches, or undefined if there is none. */
export function excerptsOf(text: string, wanted: string): string | undefined {
  const starts: number[] = [];
  for (const { offset } of findMatches([text], wanted).slice(0, SHOWN_MATCHES)) {
    const at = offset();
    if (starts.length < EXCERPTS_OF_A_TEXT && at > (starts.at(-1) ?? -Infinity) + CONTEXT_CHARACTERS) starts.push(at);
  }
  return starts.map((at) => excerpt(text, at, wanted.length)).join(' ') || undefined;
}

/** The matches in a plain text, such as a PDF's, each with the text around it. */
export function passagesAround(text: string, wanted: string): Line[] {
  const parts = text.split(/(?<=\n)/);
  const matches = findMatches(parts, wanted);
  const lines = matches.slice(0, SHOWN_MATCHES).flatMap(({ first, offset }): Line[] => [
    { kind: 'note', text: 'Match:', depth: 0 },
    { kind: 'text', text: excerpt(text, parts.slice(0, first).join('').length + offset(), wanted.length), depth: 0 },
  ]);
  if (matches.length > SHOWN_MATCHES) lines.push({ kind: 'note', text: `${matches.length} matches in all.`, depth: 0 });
  return lines;
}
