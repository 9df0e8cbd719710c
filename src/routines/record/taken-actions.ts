import { isCallOf } from '../../actions/action';
import { clickElement } from '../../actions/click-element';
import { done } from '../../actions/done';
import { findText } from '../../actions/find-text';
import { actionFingerprint } from '../../actions/fingerprint';
import { getDropdownOptions } from '../../actions/get-dropdown-options';
import { inputText } from '../../actions/input-text';
import { actionNamed, gestureOf } from '../../actions/registry';
import { secondsOf, wait } from '../../actions/wait';
import { NO_CONTENT, type PageContent } from '../../page/content';
import { isFailure, type NativeDialog, urlAfter } from '../../page/effects';
import type { ElementInfo } from '../../page/element-info';
import type { Approval } from '../../policy/approval-card';
import type { EventOf, RunEvent } from '../../run/events';
import type { RunReading } from '../../run/run';
import { stateOf } from '../../run/state';
import { pageOf } from '../../url';
import { isRepeatable } from '../controls';
import { complaintsIn, writesIn } from '../evidence';

/** An action that worked, with what surrounded it. */
export interface TakenAction extends EventOf<'action_finished'> {
  url: string;
  pageBefore: PageContent;
  /** Absent if another action came before the page was read again. */
  pageAfter?: PageContent;
  /** Where the tab was when the page was read again. */
  urlAfter?: string;
  /** What the run saw of the page since the action before: `pageBefore`, and what it searched out. */
  pages: PageContent[];
  /** The native dialog that was open. */
  dialog?: NativeDialog;
  /** The control that opened it. */
  opener?: ElementInfo;
  approval?: Approval;
  waited: number;
  tab?: number;
}

/** The actions of a run that led to its result, in order. The last is its `done`. */
export function takenActions(events: RunEvent[], readings: RunReading[]): TakenAction[] {
  const contentAt = new Map(readings.map(({ seq, content }) => [seq, content]));
  const tabs = stateOf('', events).tabOrder;
  const taken: TakenAction[] = [];
  let [url, page, waited] = ['', NO_CONTENT, 0];
  let approval: Approval | undefined;
  const found: PageContent[] = [];
  for (const event of events) {
    if (event.type === 'asked' && event.question.kind === 'approval') approval = event.question;
    if (event.type === 'step_started') {
      [url, page] = [event.page.url, contentAt.get(event.seq) ?? page];
      Object.assign(taken.at(-1) ?? {}, { pageAfter: page, urlAfter: url });
    }
    if (event.type !== 'action_finished') continue;
    const { call, outcome, seq } = event;
    if (isCallOf(findText, call)) found.push(contentAt.get(seq) ?? NO_CONTENT);
    if (isCallOf(wait, call) && outcome === 'ok') waited += secondsOf(call.params);
    const last = taken.at(-1);
    // Whether a page asks before it is left differs from run to run, so the answer is a part of the action that left it.
    if (last?.effects?.dialog?.kind === 'beforeunload' && gestureOf(call.name) === 'dialog') {
      if (event.call.params.accept) last.effects = event.effects;
      else taken.pop();
    } else if ((outcome === 'ok' || outcome === 'unknown') && actionNamed(call.name)?.step) {
      const { page_id: tabId } = event.call.params;
      const tab = typeof tabId === 'number' ? Math.max(0, tabs.indexOf(tabId)) : undefined;
      const dialog = last?.effects?.dialog;
      // An open dialog hides the page, which is still as it was before the click.
      const opener = dialog ? last : undefined;
      page = opener?.pageBefore ?? page;
      taken.push({
        ...event,
        opener: opener?.target,
        dialog,
        url,
        pageBefore: page,
        pages: [page, ...found.splice(0)],
        approval,
        waited,
        tab,
      });
      waited = 0;
    }
    approval = undefined;
    // The rest of a list may run on a page that no step has read.
    const landing = urlAfter(event.effects);
    if (landing && pageOf(landing) !== pageOf(url)) [url, page] = [landing, NO_CONTENT];
  }
  return withoutOverwritten(taken.filter((action, at) => !wasInVain(action, taken.slice(at + 1))));
}

export function entersValue(action: string): boolean {
  return gestureOf(action) === 'type' || gestureOf(action) === 'select';
}

export function isSameControl({ call, target }: TakenAction, other: TakenAction): boolean {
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

/** Whether a page shows more than one control of this tag and name. */
export function showsDuplicates({ controls }: PageContent, tag: string, name: string): boolean {
  return controls.filter((control) => control.tag === tag && control.name === name).length > 1;
}

export function wasRefused({ pageBefore, pageAfter = pageBefore, effects }: TakenAction): boolean {
  const before = complaintsIn(pageBefore);
  const writes = writesIn(effects);
  return (
    (writes.length > 0 && writes.every(isFailure)) ||
    complaintsIn(pageAfter, effects).some((complaint) => !before.includes(complaint))
  );
}

function wasInVain(action: TakenAction, later: TakenAction[]): boolean {
  const { call, target, outcome } = action;
  if (isCallOf(done, call)) return later.length > 0;
  if (isCallOf(getDropdownOptions, call)) return target?.tag === 'select' || !isCallOf(clickElement, later[0]?.call);
  if (outcome === 'unknown') return later.some((other) => actionFingerprint(other) === actionFingerprint(action));
  return !isRepeatable(action) && wasRefused(action) && later.some((other) => isSameControl(action, other));
}

/** Text that was typed over before anything else happened never counted. */
function withoutOverwritten(actions: TakenAction[]): TakenAction[] {
  return actions.filter((action, at) => {
    if (!isCallOf(inputText, action.call) || !action.target?.name) return true;
    const later = actions.slice(at + 1);
    const end = later.findIndex(({ call }) => !entersValue(call.name));
    return !later
      .slice(0, end < 0 ? undefined : end)
      .some(
        (other) =>
          isSameControl(action, other) &&
          (other.target?.index === action.target?.index || other.target?.value === action.call.params.text),
      );
  });
}
