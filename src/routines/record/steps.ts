import { isCallOf } from '../../actions/action';
import { clickElement } from '../../actions/click-element';
import { done } from '../../actions/done';
import { actionNamed, gestureOf } from '../../actions/registry';
import { mayDismissNotice } from '../../page/cookie-notice';
import { kindOf } from '../../page/element-kind';
import { isRepeatable, plainlyCommits, riskOf } from '../controls';
import { newStepId, type Step, stepTextOf } from '../routine';
import { expectationOf, markersOf } from './expectation';
import { locatorOf, type Recording, textTemplate } from './generalize';
import { answerNeed, needsJudgement } from './judgement';
import type { TakenAction } from './taken-actions';
import { textOf } from './task-reader';

export interface RecordedStep {
  step: Step;
  action: TakenAction;
}

function isDismissal(action: TakenAction): boolean {
  const { call, target, effects } = action;
  if (!isCallOf(clickElement, call) || !target || effects?.navigatedTo || riskOf(action) || kindOf(target) !== 'press')
    return false;
  return mayDismissNotice(target);
}

function stepOf(action: TakenAction, isLastAction: boolean, recording: Recording): Step {
  const { call, target, onto, tab, waited } = action;
  const {
    index: _index,
    to_index: _toIndex,
    page_id: _pageId,
    [stepTextOf(call.name)?.param ?? '']: _text,
    [actionNamed(call.name)?.step?.targetParam ?? '']: _target,
    ...params
  } = call.params;
  const text = textOf(action);
  const optional = gestureOf(call.name) === 'scroll' || isDismissal(action);
  const commits =
    !optional &&
    (plainlyCommits(action) || (!isRepeatable(action) && (isLastAction || markersOf(action, recording).worded)));
  const step = {
    id: newStepId(),
    action: call.name,
    params: params as Step['params'],
    learnt: action.learnt,
    text: text === undefined ? undefined : textTemplate(action, text, recording),
    target: target && locatorOf(target, action, recording),
    onto: onto && locatorOf(onto, action, recording),
    tab,
    checks:
      isCallOf(clickElement, call) && target?.checked !== undefined
        ? target.role === 'radio' || !target.checked
        : undefined,
    optional: optional || undefined,
    commits: commits || undefined,
    waited: waited || undefined,
  };
  return { ...step, expects: expectationOf(action, step, recording) };
}

/** One step for each action from `from` on. The answer becomes a step only if it told of the page. */
export function stepsOf(actions: TakenAction[], recording: Recording, from = 0): RecordedStep[] {
  const lastAction = actions.findLast(
    (action) => action.effects && gestureOf(action.call.name) !== 'scroll' && !isDismissal(action),
  );
  return actions.slice(from).flatMap((action, at): RecordedStep[] => {
    const earlier = actions.slice(0, from + at);
    if (isCallOf(done, action.call)) {
      const need = answerNeed(action, earlier, recording.task);
      const step = {
        id: newStepId(),
        action: done.name,
        params: {},
        judged: true,
        optional: need === 'offered' || undefined,
        expects: {},
      };
      return need ? [{ step, action }] : [];
    }
    const step = stepOf(action, action === lastAction, recording);
    if (!needsJudgement(step, action, earlier, recording.task)) return [{ step, action }];
    // What was written that time is an old fact, and is not kept.
    return [{ step: { ...step, judged: true, text: undefined, expects: {} }, action }];
  });
}
