import type { EventOf, RunEvent } from '../../run/events';
import { actionFingerprint } from '../../run/fingerprint';
import type { Approval } from '../../run/question';
import { isRepeatable } from '../controls';
import { complaintsIn } from '../replay/page-signs';

/** The text that a run read, under the `seq` of the event that read it. */
export interface NumberedReading {
  seq: number;
  text: string;
}

/** An action that worked, with what surrounded it. */
export interface TakenAction extends EventOf<'action_finished'> {
  url: string;
  pageBefore: string;
  /** Absent if another action came before the page was read again. */
  pageAfter?: string;
  /** Where the tab was when the page was read again. */
  urlAfter?: string;
  /** All that the run had read by then. */
  read: string[];
  approval?: Approval;
  waited: number;
  tab?: number;
}

/** These only informed the model. What the user answered counts as part of the task. */
const LEFT_OUT = ['find_text', 'screenshot', 'ask_user', 'wait'];

/** The run's tabs in the order that they joined it. */
export function tabsOf(events: RunEvent[]): number[] {
  const changes = events.filter((event) => event.type === 'tabs_changed');
  // After a restart the run has no tabs, and counting starts again.
  const since = changes.findLastIndex(({ tabIds }) => !tabIds.length);
  return [...new Set(changes.slice(since + 1).flatMap(({ tabIds }) => tabIds))];
}

/** The actions of a run that led to its result, in order. The last is its `done`. */
export function takenActions(events: RunEvent[], readings: NumberedReading[]): TakenAction[] {
  const textAt = new Map(readings.map(({ seq, text }) => [seq, text]));
  const tabs = tabsOf(events);
  const taken: TakenAction[] = [];
  let [url, page, waited] = ['', '', 0];
  let approval: Approval | undefined;
  for (const event of events) {
    if (event.type === 'asked' && event.question.kind === 'approval') approval = event.question;
    if (event.type === 'step_started') {
      [url, page] = [event.page.url, textAt.get(event.seq) ?? page];
      Object.assign(taken.at(-1) ?? {}, { pageAfter: page, urlAfter: url });
    }
    if (event.type !== 'action_finished') continue;
    const { call, outcome, seq } = event;
    if (call.name === 'wait' && outcome === 'ok') waited += Math.min(60, Number(call.params.seconds ?? 3));
    if ((outcome === 'ok' || outcome === 'unknown') && !LEFT_OUT.includes(call.name)) {
      const read = readings.filter((reading) => reading.seq < seq).map(({ text }) => text);
      const tab = typeof call.params.page_id === 'number' ? Math.max(0, tabs.indexOf(call.params.page_id)) : undefined;
      taken.push({ ...event, url, pageBefore: page, read, approval, waited, tab });
      waited = 0;
    }
    approval = undefined;
  }
  return withoutOverwritten(taken.filter((action, at) => !wasInVain(action, taken.slice(at + 1))));
}

function isSameControl({ call, target }: TakenAction, other: TakenAction): boolean {
  const identity = (control: TakenAction['target']): string =>
    JSON.stringify([
      control?.role,
      control?.name,
      control?.attributes.name,
      control?.context.heading,
      control?.context.row[0],
    ]);
  return call.name === other.call.name && identity(target) === identity(other.target);
}

/** Whether a page's map lists more than one control of this tag and name. */
export function showsTwins(page: string, tag: string, name: string): boolean {
  return page.split(`>${name}</${tag}>`).length > 2;
}

export function wasRefused({ pageBefore, pageAfter = pageBefore, effects }: TakenAction): boolean {
  const before = complaintsIn(pageBefore);
  return complaintsIn(pageAfter, effects).some((complaint) => !before.includes(complaint));
}

function wasInVain(action: TakenAction, later: TakenAction[]): boolean {
  const { call, target, outcome } = action;
  if (call.name === 'done') return later.length > 0;
  if (call.name === 'get_dropdown_options') return target?.tag === 'select' || later[0]?.call.name !== 'click_element';
  if (outcome === 'unknown') return later.some((other) => actionFingerprint(other) === actionFingerprint(action));
  return !isRepeatable(action) && wasRefused(action) && later.some((other) => isSameControl(action, other));
}

/** Text that was typed over before anything else happened never counted. */
function withoutOverwritten(actions: TakenAction[]): TakenAction[] {
  return actions.filter((action, at) => {
    if (action.call.name !== 'input_text' || !action.target?.name) return true;
    const later = actions.slice(at + 1);
    const end = later.findIndex(({ call }) => !['input_text', 'select_dropdown_option'].includes(call.name));
    return !later
      .slice(0, end < 0 ? undefined : end)
      .some(
        (other) =>
          isSameControl(action, other) &&
          (other.target?.index === action.target?.index || other.target?.value === action.call.params.text),
      );
  });
}
