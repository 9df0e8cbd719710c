// From a value's example to the way of finding its like, which must give that example on the recorded page.
import type { PageContent } from '../../page/content';
import type { PageRow } from '../../page/snapshot';
import { ok } from '../../result';
import { hasWords, quote } from '../../text';
import { fold } from '../../text/fold';
import { hasPhrase } from '../../text/words';
import { pickedBy } from '../locator';
import { newStepId, type Part, type ReadStep, type Source } from '../procedure';
import { holdsKey, parsed, partOf, type Read, textFrom, textOfControl } from '../reading';
import { locatorOf } from '../record/generalize';
import { fill } from '../template';
import { habitsOf } from '../typed-values';
import type { ValueForm, Values } from '../variable';
import { isControlOf } from './acts';
import type { Cursor } from './cursor';
import { type DraftRead, type DraftValue, reject } from './draft';
import type { Scope } from './scope';

type Example = Omit<DraftValue, 'name'>;

/** The form of a value, from its text on the recorded page. */
export function formOf(name: string, { type, decimal, order }: Example, text: string): ValueForm {
  const habits = habitsOf(text);
  const form = {
    name,
    type,
    mark: type === 'number' ? (habits.mark ?? decimal) : undefined,
    order: type === 'date' ? (habits.order ?? order) : undefined,
  };
  const value = parsed(ok(text), form);
  return value.ok
    ? { ...form, example: value.value }
    : reject(`${quote(text, 100)} is masked, cut short, no ${type}, or ambiguous without "decimal" or "order".`);
}

function isExample(text: Read, { example, type, decimal, order }: Example): boolean {
  if (!text.ok) return false;
  const [own, given] = [text.value, example].map((each) => parsed(ok(each), { type, mark: decimal, order }));
  // A long value is shown to the model only in part.
  const start = /^(.{20,})…$/s.exec(fold(example))?.[1];
  return (
    fold(text.value) === fold(example) ||
    Boolean(start && fold(text.value).startsWith(start)) ||
    Boolean(own?.ok && given?.ok && own.value === given.value)
  );
}

/** The value stands on its label's line, or on the next. */
function labelled(texts: string[], { after, before, example }: Example, scope: Scope): Part[] {
  const labels = {
    after: after ? scope.template(after) : undefined,
    before: before ? scope.template(before) : undefined,
  };
  const lines = texts.filter(hasWords);
  const at = lines.findIndex(
    (line, place) =>
      hasPhrase(lines[place - 1] ?? '', fill(labels.after ?? [], scope.values)) && fold(line).includes(fold(example)),
  );
  return [labels, { ...labels, apart: { beforeLine: (at >= 0 && lines[at + 1]) || '' } }];
}

/** The surest way to the example in this row: by heading, by label, as the whole row, or by place. */
export function partIn(row: PageRow, draft: Example, scope: Scope): Part | undefined {
  if (draft.example === '*') return {};
  const isLabelled = Boolean(draft.after || draft.before);
  const ways = labelled(row.cells, draft, scope);
  const columns = (draft.column ? [draft.column] : (row.columns ?? []))
    .filter(Boolean)
    .map((column) => ({ column, ...ways[0] }));
  const places = draft.column
    ? []
    : isLabelled
      ? ways
      : row.cells.map((_cell, at) => ({ cell: { at, of: row.cells.length } }));
  const gives = (part: Part): boolean => isExample(partOf(row, part, scope.values), draft);
  const [byColumn, another] = columns.filter(gives);
  if (another) reject(`Two columns of that row hold ${quote(draft.example, 60)}. Name one as "column".`);
  const [byPlace, duplicate] = byColumn ? [] : places.filter(gives);
  return (
    byColumn ??
    (duplicate && !isLabelled && draft.type !== 'text'
      ? reject(`Two cells of that row hold ${quote(draft.example, 60)}.`)
      : byPlace)
  );
}

function sourcesIn(page: PageContent, draft: DraftRead, scope: Scope): Exclude<Source, { in: 'control' }>[] {
  const { field, row: wanted, after = '', before = '' } = draft;
  if (field !== undefined) return [{ in: 'field', name: scope.template(String(field)) }];
  if (wanted === undefined) {
    if (!after && !before) reject('Say where it stands: "field", "row", "after" or "before".');
    return labelled(page.texts, draft, scope).map((part) => ({ in: 'text', part }));
  }
  const text = typeof wanted === 'string' ? scope.template(wanted) : undefined;
  const keyText = fill(text ?? [], scope.values);
  return (page.rows ?? []).flatMap((row) => {
    const part = text && !holdsKey(row, { whole: false }, keyText) ? undefined : partIn(row, draft, scope);
    if (!part) return [];
    const at = row.cells.findIndex((cell) => fold(cell) === fold(keyText));
    const key = text && { text, whole: at >= 0, column: row.columns?.[at] || undefined };
    return { in: 'row', list: row.list, key, position: typeof wanted === 'number' ? wanted : 1, part };
  });
}

/** The source that gives the example on one of these pages, with the text that it gives. */
function sourceOf(draft: DraftRead, pages: PageContent[], scope: Scope): [Source, text: string] {
  const tried = pages.flatMap((page) =>
    sourcesIn(page, draft, scope).map((source) => ({ source, text: textFrom(source, page, scope.values) })),
  );
  const found = tried.find(({ text }) => isExample(text, draft) || (draft.example === '*' && text.ok));
  if (found?.text.ok) return [found.source, found.text.value];
  const { text } = tried.find((each) => each.text.ok || each.text.error.problem === 'ambiguous') ?? {};
  const what = text?.ok ? quote(text.value, 200) : text ? 'several values' : 'nothing';
  return reject(
    `On the page that the run was on at that point, this finds ${what}, and not ${quote(draft.example, 100)}.`,
  );
}

export function readStep(draft: DraftRead, cursor: Cursor, scope: Scope): ReadStep {
  const base = { id: newStepId(), kind: 'read' } as const;
  if (typeof draft.field !== 'number') {
    const [from, text] = sourceOf(draft, typeof draft.row === 'number' ? cursor.topOfPage() : cursor.pages(), scope);
    return { ...base, ...formOf(draft.read, draft, text), from };
  }
  const action = cursor.numbered(draft.field);
  const between = cursor.actions.slice(cursor.at, draft.field - 1);
  if (!action.target || draft.field <= cursor.at || between.some(({ effects }) => effects?.navigatedTo))
    reject('Read a field on its own page, before the action that changes it.');
  const text = textOfControl(action.target);
  if (!isExample(ok(text), draft)) reject(`Before that action, the field held ${quote(text, 200)}.`);
  const target = locatorOf(action.target, action, scope.recording(draft.by));
  for (const name of pickedBy(target)) scope.use(name);
  return { ...base, ...formOf(draft.read, draft, text), from: { in: 'control', target } };
}

/** What the step reads for a later row of its loop. */
export function readAgain(step: ReadStep, cursor: Cursor, values: Values, examples: Values): string {
  const { from } = step;
  const texts =
    from.in === 'control'
      ? cursor.actions
          .slice(cursor.at)
          .flatMap((action) =>
            action.target && isControlOf(from.target, action, values, examples) ? ok(textOfControl(action.target)) : [],
          )
      : cursor.pages().map((page) => textFrom(from, page, values));
  const value = texts.map((text) => parsed(text, step)).find((each) => each.ok);
  return value?.ok ? value.value : reject('For a later row, the recorded page does not show this.');
}
