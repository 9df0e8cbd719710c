import { escapeRegExp } from '.';
import { fold } from './fold';

/** Offsets in a text. */
export interface Span {
  start: number;
  end: number;
}

/** Scripts written without spaces: each character counts as a word. */
export const UNSPACED = '\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}';
const LETTER = `[[\\p{L}\\p{N}\\p{M}]--[${UNSPACED}]]`;
export const WORD = new RegExp(`[${UNSPACED}]|${LETTER}+`, 'gv');
// "ada" is no word of "ada@example.com", nor "2" of "2.50" or "2026-01-02".
const GLUED_BEFORE = new RegExp(`(${LETTER}[@_]?|\\d[.,:\\/\\-])$`, 'v');
const GLUED_AFTER = new RegExp(`^([@_]?${LETTER}|[.,:\\/\\-]\\d)`, 'v');
const STARTS_WITH_LETTER = new RegExp(`^${LETTER}`, 'v');
const ENDS_WITH_LETTER = new RegExp(`${LETTER}$`, 'v');

export function wordsOf(text: string): string[] {
  return fold(text).match(WORD) ?? [];
}

export function hasDigit(text: string): boolean {
  return /\d/.test(text);
}

/** Where `phrase` stands in `text` as whole words, in any case. */
export function findPhrase(text: string, phrase: string): Span[] {
  const wanted = phrase.trim();
  if (!wanted || wanted.length > 2 * text.length) return [];
  const pattern = new RegExp(wanted.split(/\s+/).map(escapeRegExp).join('\\s+'), 'gi');
  return [...text.matchAll(pattern)]
    .map(({ index, 0: found }) => ({ start: index, end: index + found.length }))
    .filter(({ start, end }) => {
      const before = text.slice(Math.max(0, start - 3), start);
      const after = text.slice(end, end + 3);
      const gluedBefore = /^\d/.test(wanted)
        ? GLUED_BEFORE.test(before)
        : ENDS_WITH_LETTER.test(before.replace(/[@_]$/, ''));
      const gluedAfter = /\d$/.test(wanted)
        ? GLUED_AFTER.test(after)
        : STARTS_WITH_LETTER.test(after.replace(/^[@_]/, ''));
      return !(STARTS_WITH_LETTER.test(wanted) && gluedBefore) && !(ENDS_WITH_LETTER.test(wanted) && gluedAfter);
    });
}

export function hasPhrase(text: string, phrase: string): boolean {
  return findPhrase(text, phrase).length > 0;
}

export function overlaps(a: Span, b: Span): boolean {
  return a.start < b.end && b.start < a.end;
}

/** A file's text without its byte order mark, or the code fence that it has if it was copied from a chat. */
export function unwrapped(text: string): string {
  const bare = text.replace(/^\ufeff/, '');
  return /^\s*```/.test(bare) ? bare.replace(/^\s*```.*/, '').replace(/```\s*$/, '') : bare;
}
