// What a page shows of how a step went, for both recording and replay.

import { COMPLAINT, OUTAGE } from '../lexicon/routines';
import { sizeOf } from '../page/compress';
import { contentOf, type PageContent } from '../page/content';
import { type Effects, isWrite, type PageRequest } from '../page/effects';
import type { ElementInfo } from '../page/element-info';
import type { Snapshot } from '../page/snapshot';
import { quote, truncate } from '../text';
import { hasDigit, hasPhrase, wordsOf } from '../text/words';
import { isFieldTag } from './reading';
import { showsTemplate } from './template';
import type { Template, Values } from './variable';

/** An error page is short. A long page that mentions an error is about something else. */
const OUTAGE_PAGE_LENGTH = 1500;

/** What the page said in passing. */
export function remarksOf(effects: Effects | undefined): string[] {
  return [...(effects?.toasts ?? []), ...(effects?.dialog?.kind === 'alert' ? [effects.dialog.message] : [])];
}

/** With each row as one line, so that a marker can ask for two of its cells together. */
export function linesOf({ texts, rows = [] }: PageContent): string[] {
  return [...texts, ...rows.map(({ cells }) => cells.join(' '))];
}

export function writesIn(effects: Effects | undefined): PageRequest[] {
  return effects?.requests?.filter(isWrite) ?? [];
}

/** The rest of a path may name the record. */
export function folderOf({ path }: PageRequest): string {
  const [host = '', folder = ''] = path.split('/');
  return `${host}/${hasDigit(folder) || folder.includes('%') ? '*' : folder}`;
}

/** A value of the run, such as the title "Fix the login error", is no complaint. */
function isComplaint(line: string, values: Values): boolean {
  if (line.length > 300 || !COMPLAINT.test(line)) return false;
  const own = Object.values(values).filter((value) => COMPLAINT.test(value));
  if (line.endsWith('…') && own.some((value) => value.startsWith(line.slice(0, -1)))) return false;
  return COMPLAINT.test(own.reduce((rest, value) => rest.replaceAll(value, ' '), line));
}

/** What the page objects to: what it marks up as an error, its invalid fields, and what reads like an error. */
export function complaintsIn(content: PageContent, effects?: Effects, values: Values = {}): string[] {
  const { texts, controls, messages = [], rows = [] } = content;
  const marked = messages.flatMap(({ text, isError }) => (isError ? text : []));
  const fields = [
    ...controls.flatMap(({ name, invalid }) => (invalid === undefined ? [] : { field: name, message: invalid })),
    ...(effects?.errors ?? []),
  ].map(({ field, message = '' }) =>
    field ? [field, message && quote(message, 160)].filter(Boolean).join(': ') : message,
  );
  // A list's own records may be about errors.
  const cells = new Set(rows.flatMap((row) => (row.cells.length > 2 ? row.cells : [])));
  const worded = [...remarksOf(effects), ...texts.filter((text) => !cells.has(text))].filter((line) =>
    isComplaint(line, values),
  );
  return [...new Set([...marked, ...fields, ...worded])].slice(0, 30).map((line) => truncate(line, 160));
}

export function showsAnyMarker(lines: string[], markers: Template[], values: Values): boolean {
  const text = lines.filter((line) => !isComplaint(line, values)).join('\n');
  return markers.some((marker) => showsTemplate(text, marker, values));
}

/** Whether the page still shows what the control was a part of: its row among like rows, or else its form. */
export function isStillThere(control: ElementInfo, inRow: boolean, { controls, rows = [] }: PageContent): boolean {
  const { tag, name, form, context } = control;
  if (inRow && context.row.length > 0) {
    const own = context.row.filter((cell) => cell !== name);
    const words = new Set(wordsOf(context.row.join(' ')));
    // A table's cell may join several of the row's texts, but "Buy milk powder" is not "Buy milk".
    const holds = (cell: string, text: string): boolean =>
      hasPhrase(cell, text) && wordsOf(cell).every((word) => words.has(word));
    return rows.some(({ cells }) => own.every((text) => cells.some((cell) => holds(cell, text))));
  }
  const labels = form?.fields.map(({ label }) => label).filter(Boolean) ?? [];
  return controls.some(
    (other) => (other.tag === tag && other.name === name) || (isFieldTag(other.tag) && labels.includes(other.name)),
  );
}

export type Blocker = 'login' | 'captcha' | 'outage';

/** What stands in the way and is no change of the page, so that no repair may be learned from it. */
export function blockerOn({ map, unreadable, current }: Snapshot, expectsLogin: boolean): Blocker | undefined {
  const { blocker, lines = [] } = map ?? {};
  if (blocker === 'captcha' || (blocker === 'login' && !expectsLogin)) return blocker;
  const isOutage =
    unreadable?.code === 'load_failed' ||
    OUTAGE.test(current.title) ||
    (sizeOf(lines) < OUTAGE_PAGE_LENGTH && OUTAGE.test(contentOf(map).texts.join('\n')));
  return isOutage ? 'outage' : undefined;
}
