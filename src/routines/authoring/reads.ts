// From a value's example to the way of finding its like, which must give that example on the recorded page.
import type { PageContent } from '../../page/content';
import type { PageRow } from '../../page/snapshot';
import { ok } from '../../result';
import { quote } from '../../text';
import { fold } from '../../text/fold';
import type { Part, Source } from '../procedure';
import { holdsKey, parsed, partOf, type Read, textFrom } from '../reading';
import { fill } from '../template';
import { habitsOf } from '../typed-values';
import type { ValueForm } from '../variable';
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

export function isExample(text: Read, { example, type, decimal, order }: Example): boolean {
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

/** The surest way to the example in this row: by heading, by label, as the whole row, or by place. */
export function partIn(row: PageRow, draft: Example, scope: Scope): Part | undefined {
  const labels = {
    after: draft.after ? scope.template(draft.after) : undefined,
    before: draft.before ? scope.template(draft.before) : undefined,
  };
  if (draft.example === '*') return {};
  const isLabelled = Boolean(labels.after ?? labels.before);
  const columns = (draft.column ? [draft.column] : (row.columns ?? []))
    .filter(Boolean)
    .map((column) => ({ column, ...labels }));
  const places = draft.column
    ? []
    : isLabelled
      ? [labels]
      : row.cells.map((_cell, at) => ({ cell: { at, of: row.cells.length } }));
  const gives = (part: Part): boolean => isExample(partOf(row, part, scope.values), draft);
  const [byColumn, another] = columns.filter(gives);
  if (another) reject(`Two columns of that row hold ${quote(draft.example, 60)}. Name one as "column".`);
  const [byPlace, twin] = byColumn ? [] : places.filter(gives);
  return (
    byColumn ??
    (twin && !isLabelled && draft.type !== 'text'
      ? reject(`Two cells of that row hold ${quote(draft.example, 60)}.`)
      : byPlace)
  );
}

function sourcesIn(page: PageContent, draft: DraftRead, scope: Scope): Exclude<Source, { in: 'control' }>[] {
  const { field, row: wanted, after = '', before = '' } = draft;
  if (field !== undefined) return [{ in: 'field', name: scope.template(String(field)) }];
  if (wanted === undefined) {
    if (!after && !before) reject('Say where it stands: "field", "row", "after" or "before".');
    return [{ in: 'text', part: { after: scope.template(after), before: scope.template(before) } }];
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
export function sourceOf(draft: DraftRead, pages: PageContent[], scope: Scope): [Source, text: string] {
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
