import type { Line } from './snapshot';

export const SHOWN_MATCHES = 12;
const CONTEXT_CHARACTERS = 150;

/** The text around a position, with each cut marked. */
export function excerpt(text: string, at: number, length: number): string {
  const [start, end] = [Math.max(0, at - CONTEXT_CHARACTERS), at + length + CONTEXT_CHARACTERS];
  return `${start > 0 ? '…' : ''}${text.slice(start, end).toWellFormed()}${end < text.length ? '…' : ''}`;
}

/** The matches in a plain text, such as a PDF's, whatever the spaces and line breaks in them. */
export function passagesAround(text: string, wanted: string): Line[] {
  const pattern = [...wanted.replace(/\s+/g, '')]
    .map((character) => character.replace(/[\\^$.*+?()[\]{}|/]/, '\\$&'))
    .join('\\s*');
  const matches = pattern ? [...text.matchAll(new RegExp(pattern, 'giu'))] : [];
  const lines = matches.slice(0, SHOWN_MATCHES).flatMap((match): Line[] => [
    { kind: 'note', text: 'Match:', depth: 0 },
    { kind: 'text', text: excerpt(text, match.index, match[0].length), depth: 0 },
  ]);
  if (matches.length > SHOWN_MATCHES) lines.push({ kind: 'note', text: `${matches.length} matches in all.`, depth: 0 });
  return lines;
}
