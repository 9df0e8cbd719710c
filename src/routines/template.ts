import { type Notice, notice } from '../notice';
import { fail, ok, type Result } from '../result';
import { escapeRegExp } from '../text';
import { findPhrase, hasDigit, overlaps, type Span, wordsOf } from '../text/words';
import { DATE_FORMATS, formatDate, ISO, parseDate, resolveRelative } from './dates';
import type { Slot, Template, Values, Variable } from './routine';

export function slotsOf(template: Template | undefined): Slot[] {
  return template?.filter((part) => typeof part !== 'string') ?? [];
}

export function spell({ variable, as, date }: Slot, values: Values): string {
  const value = Object.hasOwn(values, variable) ? (values[variable] ?? '') : '';
  const day = date && parseDate(value, ISO);
  const text = day ? formatDate(day, date) : value;
  if (!as) return text;
  const joined = as === 'url' ? text : text.trim().replace(/\s+/g, as === 'slug' ? '-' : '_');
  return encodeURIComponent((as === 'slug' ? joined.toLowerCase() : joined).toWellFormed());
}

export function fill(template: Template, values: Values): string {
  return template.map((part) => (typeof part === 'string' ? part : spell(part, values))).join('');
}

/** With each variable's name in its place. */
export function outline(template: Template): string {
  return template.map((part) => (typeof part === 'string' ? part : `{${part.variable}}`)).join('');
}

/** A date is kept as an ISO date, and each slot spells it in its own way. */
function normalize({ date }: Variable, value: string, now: Date): string {
  const day = date && (resolveRelative(value, now) ?? parseDate(value, date));
  return day ? formatDate(day, ISO) : value;
}

export function exampleValues(variables: Variable[]): Values {
  return Object.fromEntries(variables.map((each) => [each.name, normalize(each, each.example, new Date())]));
}

/** The values of one run. A variable that is not given has its relative date, or else its example. */
export function resolveValues(variables: Variable[], given: Values, now: Date): Result<Values, Notice> {
  const names = variables.map(({ name }) => name);
  const unknown = Object.keys(given).find((name) => !names.includes(name));
  if (unknown !== undefined)
    return fail(notice('routine_error_unknown_variable', { name: unknown, names: names.join(', ') || '–' }));
  const values: Values = {};
  for (const variable of variables) {
    const value = Object.hasOwn(given, variable.name) ? given[variable.name] : undefined;
    if (value === undefined && variable.sensitive && !variable.example)
      return fail(notice('routine_error_missing_value', { name: variable.name }));
    values[variable.name] = normalize(variable, value ?? variable.relative ?? variable.example, now);
  }
  return ok(values);
}

/** Every way in which the variables' values may stand in a text, longest first. */
export function spellingsOf(variables: Variable[], values: Values): { slot: Slot; text: string }[] {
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
  const secrets = [...text.matchAll(/<secret>[^<>]*<\/secret>/g)].map(({ index, 0: found }) => ({
    start: index,
    end: index + found.length,
  }));
  return spellings
    .flatMap(({ slot, text: phrase }) => findPhrase(text, phrase).map((span) => ({ ...span, slot })))
    .filter((place) => !secrets.some((secret) => overlaps(place, secret)));
}

/** Whether `text` holds the template's words in a row. Its own numbers, such as a reference, may differ. */
export function showsTemplate(text: string, template: Template, values: Values): boolean {
  const words = template.flatMap((part) =>
    typeof part === 'string'
      ? wordsOf(part).map((word) => (hasDigit(word) ? '\\S+' : escapeRegExp(word)))
      : wordsOf(spell(part, values)).map(escapeRegExp),
  );
  return new RegExp(` ${words.map((word) => `${word} `).join('')}`).test(` ${wordsOf(text).join(' ')} `);
}
