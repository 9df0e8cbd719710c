// Redaction of what pages have made of secrets: cut, filtered, reformatted or split.
import { type AlteredSecret, SHORTEST_SHAPE } from '../page/typed-secret';
import { escapeRegExp } from '../text';
import { foldSeparators } from '../text/fold';
import { redactionPatterns } from './redaction-patterns';

/** The name in its placeholder. It is no secret's, so it cannot be typed. */
export function alteredName(name: string): string {
  return `${name} (altered)`;
}

/** As it stands in an address: plainly, or as a form or a script encodes it. */
function inQuery(text: string): string {
  const spellings = [text, encodeURIComponent(text.toWellFormed()), String(new URLSearchParams({ '': text })).slice(1)];
  return `(?:${[...new Set(spellings)].map(escapeRegExp).join('|')})`;
}

/** A short value is known only under its field's name. */
export function alteredPatterns({ shapes }: AlteredSecret): RegExp[] {
  const long = shapes.map(({ value }) => value).filter((value) => foldSeparators(value).length >= SHORTEST_SHAPE);
  const named = shapes.flatMap(({ field, value }) =>
    field ? new RegExp(`(?<=[?&#]${inQuery(field)}=)${inQuery(value)}(?![\\w%+])`, 'g') : [],
  );
  // A page often sends or shows a formatted value without its separators.
  const forms = new Set(long.flatMap((value) => [value, foldSeparators(value)]));
  return [...[...forms].flatMap(redactionPatterns), ...named];
}

/** Whether one of a request's values is a shape, however short: under its field's name, or sent with all the other pieces. */
export function isShapeAmong(
  [name, value]: [string, string],
  sent: string[],
  altered: readonly AlteredSecret[],
): boolean {
  return altered.some(({ shapes }) => {
    const pieces = shapes.filter((shape) => foldSeparators(shape.value).length < SHORTEST_SHAPE);
    return pieces.some(
      (piece) => piece.value === value && (piece.field === name || pieces.every((other) => sent.includes(other.value))),
    );
  });
}
