// What a page shows of how a step went, for both recording and replay.

import { COMPLAINT, OUTAGE } from '../lexicon/routines';
import { sizeOf } from '../page/compress';
import { contentOf, type PageContent } from '../page/content';
import type { Effects } from '../page/effects';
import type { Snapshot } from '../page/snapshot';
import { quote, truncate } from '../text';
import type { Template, Values } from './routine';
import { showsTemplate } from './template';

/** An error page is short. A long page that mentions an error is about something else. */
const OUTAGE_PAGE_LENGTH = 1500;

/** What the page said in passing. */
export function remarksOf(effects: Effects | undefined): string[] {
  return [...(effects?.toasts ?? []), ...(effects?.dialog?.kind === 'alert' ? [effects.dialog.message] : [])];
}

/** A value of the run, such as the title "Fix the login error", is no complaint. */
function isComplaint(line: string, values: Values): boolean {
  if (line.length > 300 || !COMPLAINT.test(line)) return false;
  const own = Object.values(values).filter((value) => COMPLAINT.test(value));
  return COMPLAINT.test(own.reduce((rest, value) => rest.replaceAll(value, ' '), line));
}

/** What the page objects to: its error messages and its invalid fields. */
export function complaintsIn({ texts, controls }: PageContent, effects?: Effects, values: Values = {}): string[] {
  const lines = [...remarksOf(effects), ...texts].filter((line) => isComplaint(line, values));
  const fields = controls.flatMap(({ name, invalid }) =>
    invalid === undefined ? [] : [name, invalid && quote(invalid, 160)].filter(Boolean).join(': '),
  );
  return [...new Set([...lines, ...fields])].slice(0, 30).map((line) => truncate(line, 160));
}

export function showsAnyMarker(lines: string[], markers: Template[], values: Values): boolean {
  const text = lines.filter((line) => !isComplaint(line, values)).join('\n');
  return markers.some((marker) => showsTemplate(text, marker, values));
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
