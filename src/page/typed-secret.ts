// What a field makes of a secret that is typed into it.
import { fold, foldSeparators } from '../text/fold';
import type { Span } from '../text/words';
import { linesAsTyped } from './field-content';
import { holdsTyped, isSubsequence } from './typed-check';

/** What stands for a secret in a text. Its group is the secret's name. */
export const PLACEHOLDER = /<secret>([^<>]*)<\/secret>/g;

/** A text with fewer letters and digits turns up elsewhere by chance. */
export const SHORTEST_SHAPE = 4;

/** A text that holds secrets: as it is typed, and as it was `written`, with placeholders. */
export interface SecretText {
  text: string;
  written: string;
}

/** A value that a page has made of a secret. `field` is the name under which a form sends it. */
export interface SecretShape {
  value: string;
  field?: string;
}

/** All that one typing of a secret has become so far. A later report with the same `id` replaces it. */
export interface AlteredSecret {
  id: string;
  name: string;
  shapes: SecretShape[];
}

/** Whether a placeholder starts in the text, even one whose end was cut off. */
export function hasPlaceholder(text: string): boolean {
  return text.includes('<secret>');
}

/** With a space for each placeholder, so that the words around it stay apart. */
export function withoutPlaceholders(text: string): string {
  return text.replace(PLACEHOLDER, ' ');
}

/** The ordinary text before the first placeholder and after the last. */
function endsOf(written: string): [head: string, tail: string] {
  const parts = written.split(PLACEHOLDER);
  return [parts[0] ?? '', parts.at(-1) ?? ''];
}

export function secretNameIn(written: string): string {
  return written.split(PLACEHOLDER)[1]?.trim() ?? '';
}

/** A field's value without the ordinary text that was typed around the secret. */
export function secretPartOf(value: string, written: string): string {
  const [head, tail] = endsOf(written);
  let [start, end] = [0, 0];
  while (start < head.length && value[start] === head[start]) start++;
  while (end < Math.min(tail.length, value.length - start) && value.at(-1 - end) === tail.at(-1 - end)) end++;
  // A field that cuts the text has lost the tail, and a chance match there would take characters off the secret.
  return value.slice(start, end === tail.length ? value.length - end : undefined).trim();
}

/** Whether every letter and digit of `part` stands in `whole`, in that order. */
export function isPartOf(part: string, whole: string): boolean {
  const [some, all] = [foldSeparators(part), foldSeparators(whole)];
  return some ? isSubsequence(some, all) : part.trim() !== '' && isSubsequence(part.trim(), whole);
}

/** Whether a value is mostly made of the secret's characters, and is not a mask's pattern or the page's own words. */
export function isMadeOf(value: string, secret: string): boolean {
  const [characters, known] = [[...foldSeparators(value)], foldSeparators(secret)];
  const shared = characters.filter((character) => known.includes(character));
  const isAlike = shared.length > 0 && shared.length * 2 >= characters.length && characters.length <= known.length + 8;
  return isAlike || isPartOf(value, secret);
}

/** Whether nothing of a secret is lost. Unlike in other text its punctuation counts, except between digits. */
export function holdsWhole(typed: string, held: string): boolean {
  if (linesAsTyped(typed).join('\n') === linesAsTyped(held).join('\n')) return true;
  const [wanted, has] = [foldSeparators(typed), foldSeparators(held)];
  if (/^[\d\s()+./-]+$/.test(typed)) return has.includes(wanted) && holdsTyped(typed, held, '');
  return wanted === has && isSubsequence(fold(typed).replace(/\s/g, ''), fold(held));
}

/** Where a stretch of `written` lies in the field's `text`. Undefined unless it is before or after the secrets. */
export function spanBesideSecret({ start, end }: Span, { text, written }: SecretText): Span | undefined {
  const [head, tail] = endsOf(written);
  if (end <= head.length && text.startsWith(head)) return { start, end };
  const shift = text.length - written.length;
  const isInTail = start >= written.length - tail.length && text.endsWith(tail);
  return isInTail ? { start: start + shift, end: end + shift } : undefined;
}
