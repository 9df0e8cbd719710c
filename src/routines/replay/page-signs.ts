import { COMPLAINT, OUTAGE } from '../../lexicon/routines';
import type { Snapshot } from '../../page/browser';
import type { Effects } from '../../page/effects';
import { truncate } from '../../text';
import { shownLines } from '../../text/words';
import type { Template, Values } from '../routine';
import { showsTemplate } from '../template';

/** An error page is short. A long page that mentions an error is about something else. */
const OUTAGE_PAGE_LENGTH = 1500;
const INVALID_FIELD = /\[\d+\]<[\w-]+(?:[^>"]|"(?:[^"\\]|\\.)*")*? invalid(?:=("(?:[^"\\]|\\.)*"))?[^>]*>([^<\n]*)/g;

/** An address without its query. A client-side route counts as part of the path. */
export function pathOf(url: string): string {
  const address = URL.parse(url);
  if (!address) return url;
  const route = /^#!?\/[^?]+/.exec(address.hash)?.[0] ?? '';
  return address.origin + address.pathname.replace(/\/(index\.\w+)?$/, '') + route;
}

/** The host and first folder of an address, with anything that looks like an id left out. */
export function sectionOf(url: string): string {
  const address = URL.parse(url);
  const folder = address?.pathname.split('/')[1] ?? '';
  return `${address?.hostname}/${/\d/.test(folder) ? '*' : folder}`;
}

/** Whether the tab shows the start page. Parameters that the recorded address did not have make no difference. */
export function isAt(url: string, startUrl: string): boolean {
  const present = URL.parse(url)?.searchParams;
  const wanted = [...(URL.parse(startUrl)?.searchParams ?? [])];
  return pathOf(url) === pathOf(startUrl) && wanted.every(([key, value]) => present?.getAll(key).includes(value));
}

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
export function complaintsIn(pageText: string, effects?: Effects, values: Values = {}): string[] {
  const lines = [...remarksOf(effects), ...shownLines(pageText)].filter((line) => isComplaint(line, values));
  const fields = [...pageText.matchAll(INVALID_FIELD)].map(([, message, label]) =>
    [label, message].filter(Boolean).join(': '),
  );
  return [...new Set([...lines, ...fields])].slice(0, 30).map((line) => truncate(line, 160));
}

export function showsAnySign(lines: string[], signs: Template[], values: Values): boolean {
  const text = lines.filter((line) => !isComplaint(line, values)).join('\n');
  return signs.some((sign) => showsTemplate(text, sign, values));
}

export type Obstacle = 'login' | 'captcha' | 'outage';

/** What stands in the way and is no change of the page, so that no repair may be learned from it. */
export function obstacleOn({ wall, text, current }: Snapshot, expectsLogin: boolean): Obstacle | undefined {
  if (wall === 'captcha' || (wall === 'login' && !expectsLogin)) return wall;
  const isOutage = OUTAGE.test(current.title) || (text.length < OUTAGE_PAGE_LENGTH && OUTAGE.test(text));
  return isOutage ? 'outage' : undefined;
}
