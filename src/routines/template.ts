import { PLACEHOLDER } from '../page/typed-secret';
import { escapeRegExp } from '../text';
import { findPhrase, hasDigit, overlaps, type Span, wordsOf } from '../text/words';
import { DATE_FORMATS, formatDate, ISO, parseDate } from './dates';
import { spellNumber } from './typed-values';
import type { Slot, Template, Values, Variable } from './variable';

export function slotsOf(template: Template | undefined): Slot[] {
  return template?.filter((part) => typeof part !== 'string') ?? [];
}

export function spell({ variable, as, date, number }: Slot, values: Values): string {
  const value = Object.hasOwn(values, variable) ? (values[variable] ?? '') : '';
  const day = date && parseDate(value, ISO);
  const text = day ? formatDate(day, date) : number ? spellNumber(value, number) : value;
  if (!as) return text;
  const joined = as === 'url' || as === 'path' ? text : text.trim().replace(/\s+/g, as === 'slug' ? '-' : '_');
  const encoded = encodeURIComponent((as === 'slug' ? joined.toLowerCase() : joined).toWellFormed());
  return as === 'path' ? encoded.replaceAll('%2F', '/') : encoded;
}

export function fill(template: Template, values: Values): string {
  return template.map((part) => (typeof part === 'string' ? part : spell(part, values))).join('');
}

/** With each variable's name in its place. */
export function outline(template: Template): string {
  return template.map((part) => (typeof part === 'string' ? part : `{${part.variable}}`)).join('');
}

/** Every way in which the variables' values may stand in a text, longest first. */
export function spellingsOf(
  variables: Pick<Variable, 'name' | 'date'>[],
  values: Values,
): { slot: Slot; text: string }[] {
  return variables
    .flatMap(({ name: variable, date }): Slot[] =>
      date ? [date, ...DATE_FORMATS].map((format) => ({ variable, date: format })) : [{ variable }],
    )
    .map((slot) => ({ slot, text: spell(slot, values) }))
    .filter(({ text }) => text.trim())
    .sort((a, b) => b.text.length - a.text.length);
}

/** `text` with slots at these spans. Of two that overlap, the one listed first wins. */
export function withSlots(text: string, places: (Span & { slot: Slot })[]): Template {
  const taken: typeof places = [];
  for (const place of places) if (!taken.some((other) => overlaps(place, other))) taken.push(place);
  const template: Template = [];
  let done = 0;
  for (const { start, end, slot } of taken.sort((a, b) => a.start - b.start)) {
    template.push(text.slice(done, start), slot);
    done = end;
  }
  return [...template, text.slice(done)].filter((part) => part !== '');
}

export function placesIn(text: string, spellings: { slot: Slot; text: string }[]): (Span & { slot: Slot })[] {
  const secrets = [...text.matchAll(PLACEHOLDER)].map(({ index, 0: found }) => ({
    start: index,
    end: index + found.length,
  }));
  return spellings
    .flatMap(({ slot, text: phrase }) => findPhrase(text, phrase).map((span) => ({ ...span, slot })))
    .filter((place) => !secrets.some((secret) => overlaps(place, secret)));
}

/** Whether `text` holds the template's words in a row. Its own numbers may differ, but "0 rows" is not "1 rows". */
export function showsTemplate(text: string, template: Template, values: Values): boolean {
  const words = template.flatMap((part) =>
    typeof part === 'string'
      ? wordsOf(part).map((word) => (hasDigit(word) ? (word === '0' ? word : '(?!0 )\\S+') : escapeRegExp(word)))
      : wordsOf(spell(part, values)).map(escapeRegExp),
  );
  return new RegExp(` ${words.map((word) => `${word} `).join('')}`).test(` ${wordsOf(text).join(' ')} `);
}
