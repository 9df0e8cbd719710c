import { isCallOf } from '../../actions/action';
import { clickElement } from '../../actions/click-element';
import { editText } from '../../actions/edit-text';
import { actionNamed, gestureOf } from '../../actions/registry';
import { isCookieNotice, mayDismissNotice } from '../../page/cookie-notice';
import { isFailure } from '../../page/effects';
import { isInLogin, isInSearch, kindOf } from '../../page/element-kind';
import { fold } from '../../text/fold';
import { findPhrase } from '../../text/words';
import { isRepeatable, plainlyCommits, riskOf } from '../controls';
import { writesIn } from '../evidence';
import { type ActionStep, kindOfAction, newStepId, stepTextOf } from '../procedure';
import type { Template } from '../variable';
import { expectationOf } from './expectation';
import { locatorOf, type Recording, templateOf, textTemplate } from './generalize';
import { entersValue, type TakenAction } from './taken-actions';
import { textOf } from './task-reader';

export interface RecordedStep {
  step: ActionStep;
  action: TakenAction;
}

export function hasWritten({ effects }: TakenAction): boolean {
  return writesIn(effects).some((request) => !isFailure(request));
}

/** It sent a query, and at most got a page for it. */
export function isSearch(action: TakenAction): boolean {
  const { target, effects } = action;
  if (!target || riskOf(action)) return false;
  const isGet =
    !hasWritten(action) && target.form?.method !== 'post' && Boolean(URL.parse(effects?.navigatedTo ?? '')?.search);
  return isInSearch(target) || (isGet && Boolean(target.form?.action));
}

/** The run's last action that may have done its job. */
function lastActionOf(actions: TakenAction[]): TakenAction | undefined {
  return actions.findLast(({ effects, call }) => effects && !/^(scroll|hover)$/.test(gestureOf(call.name) ?? ''));
}

/** By its place, the click can only have closed something that floated over the page, with nothing entered there. */
export function mayBeNeedless(action: TakenAction, actions: TakenAction[]): boolean {
  const { call, target, effects } = action;
  if (!isCallOf(clickElement, call) || !target?.context.dialog || kindOf(target) !== 'press') return false;
  const before = actions[actions.indexOf(action) - 1];
  const isAskedFor =
    before && (before.target?.context.dialog === target.context.dialog || before.effects?.opened === 'dialog');
  return (
    !isAskedFor &&
    !effects?.navigatedTo &&
    !riskOf(action) &&
    (action !== lastActionOf(actions) || isCookieNotice(target))
  );
}

/** `isTheJob`: the run ended on it, so it counts as a write even in an app that shows none. */
function commitsOf(action: TakenAction, isTheJob: boolean): boolean | undefined {
  const { call, target, effects } = action;
  const wrote = hasWritten(action);
  if (isSearch(action) || (target && isInLogin(target))) return wrote ? false : undefined;
  if (wrote) return true;
  // The write comes with the answer to the question.
  if (effects?.dialog && effects.dialog.kind !== 'alert') return undefined;
  if (effects?.opened === 'dialog' && !isTheJob) return undefined;
  if (entersValue(call.name) || gestureOf(call.name) === 'upload') return undefined;
  return plainlyCommits(action) || (isTheJob && !isRepeatable(action) && !effects?.download) || undefined;
}

/** What a step is, before it says what to expect. `given` takes the place of what would be worked out. */
export function stepOf(
  action: TakenAction,
  actions: TakenAction[],
  recording: Recording,
  { isLookUp, ...given }: Partial<ActionStep> & { isLookUp?: boolean } = {},
): ActionStep {
  const { call, target, onto, tab, waited, effects } = action;
  const {
    index: _index,
    to_index: _toIndex,
    page_id: _pageId,
    find,
    [stepTextOf(call.name)?.param ?? '']: _text,
    [actionNamed(call.name)?.step?.targetParam ?? '']: _target,
    ...params
  } = call.params;
  const text = textOf(action);
  const gesture = gestureOf(call.name);
  const optional =
    given.optional ??
    (gesture === 'scroll' || (mayBeNeedless(action, actions) && target !== undefined && mayDismissNotice(target)));
  const step = {
    id: newStepId(),
    kind: kindOfAction(call.name),
    action: call.name,
    params: params as ActionStep['params'],
    learnt: action.learnt,
    text: text === undefined ? undefined : textTemplate(action, text, recording),
    find: typeof find === 'string' && find ? templateOf(find, recording) : undefined,
    target: target && locatorOf(target, action, recording),
    onto: onto && locatorOf(onto, action, recording),
    tab,
    checks:
      isCallOf(clickElement, call) && target?.checked !== undefined
        ? target.role === 'radio' || !target.checked
        : undefined,
    onNewLine: (isCallOf(editText, call) && !find && target?.value?.endsWith('\n')) || undefined,
    commits: optional ? undefined : commitsOf(action, !isLookUp && action === lastActionOf(actions)),
    waited: waited || undefined,
    ...given,
    optional: optional || undefined,
  };
  if (gesture === 'select') Object.assign(step, asInLabel(step.text ?? [], text ?? '', effects?.value));
  const expects = expectationOf(action, step, recording);
  const { proof, signs, navigates } = expects;
  // Nothing shows that this wrote anything, so its effect need not be proven unless it plainly was the job.
  const isIdle = !proof?.requests.length && !proof?.gone && !signs && !navigates;
  const isTheJob = action === lastActionOf(actions) && plainlyCommits(action) && step.checks === undefined;
  return { ...step, expects: isIdle && !isTheJob ? { ...expects, proof: undefined } : expects };
}

/** "Team" for the option "Team plan" gains that word. What stands in brackets, as in "Norway (+47)", differs for each option. */
function asInLabel(text: Template, given: string, label = given): Pick<ActionStep, 'text' | 'loose'> {
  if (fold(label) === fold(given)) return { text };
  const [place] = findPhrase(label, given);
  const [before, after] = place ? [label.slice(0, place.start), label.slice(place.end)] : [];
  const isWords = place !== undefined && /^[\p{L}\s]*$/u.test(`${before}${after}`);
  return isWords ? { text: [before ?? '', ...text, after ?? ''].filter(Boolean) } : { text, loose: true };
}
