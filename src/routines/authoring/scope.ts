// The values that a draft has at one point of the recorded run, and its texts with places for them.
import { quote } from '../../text';
import { DATE_FORMATS, type DateFormat, ISO } from '../dates';
import type { Recording } from '../record/generalize';
import { fill, spell, spellingsOf } from '../template';
import { numberFormats, PLAIN_NUMBER, parseValue } from '../typed-values';
import type { NumberFormat, Slot, Template, Values, ValueType } from '../variable';
import { reject } from './draft';

const PLACE = /\{([^{}:]+)(?::([^{}]+))?\}/g;
const IN_ADDRESS = ['url', 'slug', 'underscored', 'path'] as const;

/** The braces in a text that look like a place for a value, as those of JSON or CSS do not. */
export function placesWritten(text: string): { place: string; name: string; format?: string }[] {
  return [...text.matchAll(PLACE)]
    .map(({ 0: place, 1: name = '', 2: format }) => ({ place, name, format }))
    .filter(({ name }) => /^[\p{L}_][\p{L}\d_ ]*$/u.test(name));
}

export class Scope {
  values: Values = {};
  readonly types = new Map<string, ValueType>();
  /** The decimal mark that the site or the task has shown. */
  mark: NumberFormat['mark'] | undefined;
  readonly inputs = new Set<string>();
  /** Those that a step has used. */
  used = new Set<string>();

  constructor(readonly task: string) {}

  declare(name: string, type: ValueType): void {
    if (this.inputs.has(name)) reject(`An input is named ${quote(name, 60)} already.`);
    if ((this.types.get(name) ?? type) !== type) reject(`${quote(name, 60)} is given two types.`);
    this.types.set(name, type);
  }

  set(name: string, type: ValueType, value: string): void {
    this.declare(name, type);
    this.values = { ...this.values, [name]: value };
  }

  use(name: string): void {
    if (!this.types.has(name)) reject(`No input or earlier step gives ${quote(name, 60)}.`);
    this.used.add(name);
  }

  /** Braces around anything but a known name are text. */
  template(text: string): Template {
    const parts: Template = [];
    let done = 0;
    for (const { index, 0: place, 1: variable = '', 2: format } of text.matchAll(PLACE)) {
      if (!this.types.has(variable)) continue;
      this.use(variable);
      const date =
        format &&
        (DATE_FORMATS.find((known) => known === format) ?? reject(`${place}: use one of ${DATE_FORMATS.join(' | ')}.`));
      const number = this.types.get(variable) === 'number' ? PLAIN_NUMBER : undefined;
      parts.push(text.slice(done, index), { variable, ...(date && { date }), ...(number && { number }) });
      done = index + place.length;
    }
    return [...parts, text.slice(done)].filter((part) => part !== '');
  }

  /** With no recorded text to compare, a misspelled name would pass for text. */
  #checkNames(text: string): void {
    for (const { name } of placesWritten(text)) this.use(name);
  }

  expression(sql: string): Template {
    this.#checkNames(sql);
    for (const { 1: left, 2: right } of sql.matchAll(/\{([^{}]+)\}\s*(?:<(?!>)|>)|(?:<|(?<!<)>)=?\s*\{([^{}]+)\}/g)) {
      const name = left ?? right ?? '';
      if (this.types.get(name) === 'text' && parseValue(this.values[name] ?? '', { type: 'number', mark: '.' }))
        reject(`{${name}} is text, and as text 1000 is less than 200. Give it the type "number".`);
    }
    return this.template(sql);
  }

  /** A text that is only shown or looked for. An input that nothing else uses would change nothing that the routine does. */
  shown(text: string, isStrict = false): Template {
    const used = this.used;
    this.used = new Set();
    if (isStrict) this.#checkNames(text);
    const template = this.template(text);
    this.used = used;
    return template;
  }

  /** The template whose values are spelled so that it gives the recorded text. */
  fitted(text: string, recorded: string, isAddress = false): Template {
    const parts = this.template(text);
    const [first, second] = this.#fits(parts, recorded, isAddress && parts.length > 1);
    if (!first) reject(`That gives ${quote(fill(parts, this.values), 300)}, but the run had ${quote(recorded, 300)}.`);
    const orderIn = (template: Template): string =>
      template.map((part) => (typeof part === 'string' ? '' : part.date?.[0])).join();
    if (second && orderIn(second) !== orderIn(first))
      reject('That date does not show whether the day or the month comes first. Write it like {name:DD/MM/YYYY}.');
    return first;
  }

  /** `by`: the values that pick the control. By default, any text that is not a number. */
  recording(by?: string[]): Recording {
    for (const name of by ?? []) this.use(name);
    const variables = [...this.types]
      .filter(([name]) => name in this.values)
      .map(([name, type]) => ({ name, date: type === 'date' ? ISO : undefined }));
    const spellings = spellingsOf(variables, this.values).filter(({ text }) => text.length <= 200);
    const telling = spellings.filter(
      ({ slot, text }) => this.types.get(slot.variable) === 'text' && text.length > 2 && /\p{L}/u.test(text),
    );
    return { task: this.task, spellings, entered: new Map(), by: by ?? telling.map(({ slot }) => slot.variable) };
  }

  #spellings(slot: Slot, inAddress: boolean): Slot[] {
    const dates: readonly DateFormat[] = this.types.get(slot.variable) === 'date' && !slot.date ? DATE_FORMATS : [];
    const numbers = slot.number ? numberFormats(this.mark) : [];
    const kinds: Slot[] = [
      ...dates.map((date) => ({ ...slot, date })),
      ...numbers.map((number) => ({ ...slot, number })),
    ];
    return (kinds.length ? kinds : [slot]).flatMap((kind) =>
      inAddress ? IN_ADDRESS.map((as) => ({ ...kind, as })) : kind,
    );
  }

  *#fits([part, ...rest]: Template, recorded: string, inAddress: boolean): Generator<Template> {
    if (part === undefined) {
      if (recorded === '') yield [];
      return;
    }
    const seen = new Set<string>();
    for (const choice of typeof part === 'string' ? [part] : this.#spellings(part, inAddress)) {
      const length = this.#lengthOf(choice, recorded);
      // Of spellings that come to the same, the first will do, but for a date's order.
      const kind = `${length} ${typeof choice === 'string' ? '' : choice.date?.[0]}`;
      if (length === undefined || seen.has(kind)) continue;
      seen.add(kind);
      for (const tail of this.#fits(rest, recorded.slice(length), inAddress)) yield [choice, ...tail];
    }
  }

  /** A task may be careless of case, and an address may leave some signs unencoded. */
  #lengthOf(part: Template[number], recorded: string): number | undefined {
    if (typeof part === 'string') return recorded.startsWith(part) ? part.length : undefined;
    const text = spell(part, this.values);
    const plain = part.as ? decodeURIComponent(text) : text;
    const ways = part.as ? [text, text.replaceAll('%20', '+'), encodeURI(plain), plain] : [text];
    const fitting = part.as && part.as !== 'path' && plain.includes('/') ? ways.slice(0, 2) : ways;
    return fitting.find((way) => recorded.slice(0, way.length).toLowerCase() === way.toLowerCase())?.length;
  }
}
