import { fold } from '../text/fold';
import type { Line } from './snapshot';

export const SHOWN_MATCHES = 12;
const CONTEXT_CHARACTERS = 150;

/** The text around a position, with each cut marked. */
export function excerpt(text: string, at: number, length: number): string {
  const [start, end] = [Math.max(0, at - CONTEXT_CHARACTERS), at + length + CONTEXT_CHARACTERS];
  return `${start > 0 ? '…' : ''}${text.slice(start, end).toWellFormed()}${end < text.length ? '…' : ''}`;
}

/** Spaces, the map's cell borders and its `^` for raised digits differ between what is asked for and what a page holds. */
function squeeze(text: string): string {
  return fold(text).replace(/[ |^]/g, '');
}

/** The offset in `text` of the character that stands at `at` once it is squeezed. */
function unsqueezedOffset(text: string, at: number): number {
  let [low, high] = [0, text.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (squeeze(text.slice(0, middle + 1)).length > at) high = middle;
    else low = middle + 1;
  }
  return low;
}

export interface TextMatch {
  /** The positions of the first and the last part that it touches. */
  first: number;
  last: number;
  /** Where it starts in the first part. Computed on demand, since most matches are only counted. */
  offset(): number;
}

/** The matcher behind every text search. It ignores case, character width and spacing, and a match may span parts. */
export function findMatches(parts: string[], wanted: string): TextMatch[] {
  const squeezed = parts.map(squeeze);
  const [all, needle] = [squeezed.join(''), squeeze(wanted)];
  const matches: TextMatch[] = [];
  let [part, start, end] = [-1, 0, 0];
  const advanceTo = (position: number): number => {
    while (end <= position) [start, end] = [end, end + (squeezed[++part] as string).length];
    return part;
  };
  for (let at = all.indexOf(needle); needle && at >= 0; at = all.indexOf(needle, at + needle.length)) {
    const [first, inPart] = [advanceTo(at), at - start];
    const offset = (): number => unsqueezedOffset(parts[first] as string, inPart);
    matches.push({ first, last: advanceTo(at + needle.length - 1), offset });
  }
  return matches;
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
