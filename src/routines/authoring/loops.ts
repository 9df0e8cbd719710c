// From a draft's `each` to the head of a loop, and the rows that it picks in the recording.
import type { PageRow } from '../../page/snapshot';
import { quote } from '../../text';
import { type EachStep, newStepId, type Pager } from '../procedure';
import { partOf, recordsOfLoop, valuesOfRow } from '../reading';
import { isTurnLike, pagerOf } from '../record/pager';
import type { Values } from '../variable';
import { type Cursor, onlyLooks } from './cursor';
import { type DraftEach, reject } from './draft';
import { formOf, partIn } from './reads';
import type { Scope } from './scope';

export function pagerAt(number: number, cursor: Cursor): Pager {
  return pagerOf(cursor.numbered(number)) ?? reject(`Action ${number} is no click that turns a page.`);
}

/** The rows that the run saw before it changed any: at the loop's start, and after a scroll or a turn. */
export function rowsAsFound({ next }: DraftEach, cursor: Cursor): PageRow[] {
  const pager = next === undefined ? undefined : cursor.numbered(next);
  const turns = cursor.actions.flatMap((action, at) =>
    at >= cursor.at && (onlyLooks(action) || (pager && isTurnLike(pager, action))) ? at + 1 : [],
  );
  return [cursor.at, ...turns].flatMap((at) => cursor.pages(at)).flatMap(({ rows = [] }) => rows);
}

/** These may have moved up into view, or be what the run made of others. */
export function rowsSeenLater(cursor: Cursor): PageRow[] {
  return [...new Set(cursor.actions.slice(cursor.at).map(({ pageBefore }) => pageBefore))].flatMap(
    ({ rows = [] }) => rows,
  );
}

export function loopHead(draft: DraftEach, rows: PageRow[], cursor: Cursor, scope: Scope): EachStep {
  const row = rows.find((each) => draft.each.every((value) => partIn(each, value, scope)));
  if (!row)
    reject(
      'No row that the run saw at that point holds all these examples. Each is a whole cell, or has "after" or "before".',
    );
  const values = draft.each.map((value) => {
    const part = partIn(row, value, scope) ?? {};
    const text = partOf(row, part, scope.values);
    const form = formOf(value.name, value, text.ok ? text.value : '');
    scope.set(value.name, value.type, form.example);
    return { ...form, part };
  });
  return {
    id: newStepId(),
    kind: 'each',
    rows: draft.query ? { sql: scope.expression(draft.query) } : { list: row.list },
    values,
    where: draft.where ? scope.expression(draft.where) : undefined,
    next: draft.next ? pagerAt(draft.next, cursor) : undefined,
    onePage: draft.one_page,
    steps: [],
  };
}

/** The values of each row, once however often it was seen. `keyOf` says which are the same. */
export function valuesOfRows(
  step: EachStep,
  seen: PageRow[],
  values: Values,
  keyOf: (row: PageRow, own: Values) => string,
  mustRead: boolean,
): Map<string, Values> {
  const rows = new Map<string, Values>();
  for (const row of 'sql' in step.rows ? seen : recordsOfLoop(step, { texts: [], controls: [], rows: seen })) {
    const own = valuesOfRow(row, step.values, values);
    if (!own.ok && mustRead) reject(`The values cannot be read from the row ${quote(row.cells.join(' | '), 200)}.`);
    if (own.ok && !rows.has(keyOf(row, own.value))) rows.set(keyOf(row, own.value), own.value);
  }
  return rows;
}
