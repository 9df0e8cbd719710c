// Reads values out of what a page shows. A recording and a replay are read by this same code.
import type { PageContent } from '../page/content';
import type { ElementInfo } from '../page/element-info';
import { MASK, type PageRow } from '../page/snapshot';
import { hasPlaceholder } from '../page/typed-secret';
import { fail, ok, type Result } from '../result';
import { escapeRegExp, hasWords } from '../text';
import { fold, foldSeparators } from '../text/fold';
import { findPhrase, hasPhrase } from '../text/words';
import type { EachStep, Part, Source } from './procedure';
import { fill } from './template';
import { parseValue } from './typed-values';
import type { ValueForm, Values } from './variable';

/** `unparsed`: `text` was found, but is not all there or not of the value's type. */
export type Unread = { problem: 'missing' | 'ambiguous' } | { problem: 'unparsed'; text: string };
export type Read<Value = string> = Result<Value, Unread>;

/** From this length on, a page's description of a field may hold only a part of its value. */
const LONG_VALUE = 1990;

function theOne<Value>(found: Value[]): Read<Value> {
  const [value, ...others] = new Set(found);
  return value === undefined
    ? fail({ problem: 'missing' })
    : others.length
      ? fail({ problem: 'ambiguous' })
      : ok(value);
}

function withoutColon(text: string): string {
  return text.replace(/^[\s:：]+/, '').trim();
}

/** A unit may follow its number with no space, but "on" is no part of "Simon". */
function startOf(label: string, text: string): number | undefined {
  const afterNumber = text.search(new RegExp(`(?<=\\d)${escapeRegExp(label.trim())}`, 'i'));
  return findPhrase(text, label)[0]?.start ?? (afterNumber < 0 ? undefined : afterNumber);
}

/** The text between two labels, or with `apart`, the line or cell beside its one label. */
function between(all: string[], after: string, before: string, apart: Part['apart']): Read {
  const texts = all.filter(hasWords);
  const found = texts.flatMap((text, at) => {
    if (apart && !after)
      return at > 0 && startOf(before, text) === 0 ? { value: texts[at - 1] ?? '', leads: true } : [];
    return (after ? findPhrase(text, after) : [{ start: 0, end: 0 }]).flatMap(({ start, end }) => {
      const own = withoutColon(text.slice(end));
      if (apart && own) return [];
      const rest = apart ? withoutColon(texts[at + 1] ?? '') : own;
      // With no value, the label that followed it has moved up.
      if (apart && rest === apart.beforeLine) return { value: '', leads: start === 0 };
      const value = rest.slice(0, before ? (startOf(before, rest) ?? 0) : undefined).trim();
      return value ? { value, leads: start === 0 } : [];
    });
  });
  // "Total" is the label of "Total: 5", and only a word of "Change the total here".
  const leading = found.filter(({ leads }) => leads);
  return theOne((leading.length ? leading : found).map(({ value }) => value));
}

function columnIn({ columns = [] }: PageRow, name: string): number {
  return columns.findIndex((heading) => foldSeparators(heading) === foldSeparators(name));
}

export function partOf(row: PageRow, { column, cell, after = [], before = [], apart }: Part, values: Values): Read {
  // With a cell more or fewer, only the first is sure to be the same.
  const at = column ? columnIn(row, column) : cell && (cell.at === 0 || cell.of === row.cells.length ? cell.at : -1);
  if (at === -1) return fail({ problem: 'missing' });
  const texts = at === undefined ? row.cells : [row.cells[at] ?? ''];
  return after.length || before.length
    ? between(texts, fill(after, values), fill(before, values), apart)
    : ok(texts.filter(Boolean).join(' '));
}

/** Tables on one page may be built alike, and then their headings tell them apart. */
function rowsOfList({ rows = [] }: PageContent, list: string, parts: Part[]): PageRow[] {
  return rows.filter((row) => row.list === list && parts.every(({ column }) => !column || columnIn(row, column) >= 0));
}

export function holdsKey(row: PageRow, { whole, column }: { whole: boolean; column?: string }, text: string): boolean {
  const cells = column ? [row.cells[columnIn(row, column)] ?? ''] : row.cells;
  return cells.some((cell) => (whole ? fold(cell) === fold(text) : hasPhrase(cell, text)));
}

export function textOfControl({ value, checked }: Pick<ElementInfo, 'value' | 'checked'>): string {
  return checked === undefined ? (value ?? '') : checked ? 'checked' : '';
}

export function isFieldTag(tag: string): boolean {
  return /^(input|select|textarea)$/.test(tag);
}

export function textFrom(source: Exclude<Source, { in: 'control' }>, content: PageContent, values: Values): Read {
  if (source.in === 'text') return partOf({ list: '', cells: content.texts }, source.part, values);
  if (source.in === 'field') {
    const name = foldSeparators(fill(source.name, values));
    const fields = content.controls.filter(
      (control) => (isFieldTag(control.tag) || control.value !== undefined) && foldSeparators(control.name) === name,
    );
    return theOne(fields.map(textOfControl));
  }
  const { list, key, position, part } = source;
  const rows = rowsOfList(content, list, [part, { column: key?.column }]);
  const row = theOne(
    key ? rows.filter((each) => holdsKey(each, key, fill(key.text, values))) : rows.slice(position - 1, position),
  );
  return row.ok ? partOf(row.value, part, values) : row;
}

export function parsed(read: Read, form: Pick<ValueForm, 'type' | 'mark' | 'order'>): Read {
  if (!read.ok) return read;
  const text = read.value;
  // Typed back, a masked or shortened value would replace the real one.
  const isWhole = !text.includes(MASK) && !hasPlaceholder(text) && !(text.length >= LONG_VALUE && /^…|…$/.test(text));
  const value = isWhole ? parseValue(text, form) : undefined;
  return value === undefined ? fail({ problem: 'unparsed', text }) : ok(value);
}

export function recordsOfLoop({ rows, values }: Pick<EachStep, 'rows' | 'values'>, content: PageContent): PageRow[] {
  const parts = values.map(({ part }) => part);
  return 'list' in rows ? rowsOfList(content, rows.list, parts) : [];
}

export function valuesOfRow(row: PageRow, forms: EachStep['values'], values: Values): Read<Values> {
  const own: Values = {};
  for (const form of forms) {
    const text = partOf(row, form.part, values);
    // A row may well lack a label, such as "Milestone:".
    const isAbsent = !text.ok && text.error.problem === 'missing' && form.type === 'text' && !form.part.cell;
    const value = isAbsent ? ok('') : parsed(text, form);
    if (!value.ok) return value;
    own[form.name] = value.value;
  }
  return ok(own);
}

/** What tells a loop's row from the others. All of its text does not, since that has times and counts in it. */
export function identityOf(own: Values, forms: EachStep['values']): string {
  const parts = forms.filter(({ part }) => Object.values(part).some(Boolean));
  return JSON.stringify((parts.length ? parts : forms).map(({ name }) => own[name]));
}
