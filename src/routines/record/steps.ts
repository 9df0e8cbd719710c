import { DISMISSAL } from '../../lexicon/page';
import { isRepeatable, kindOf, plainlyCommits, riskOf } from '../controls';
import { newStepId, type Step, TEXT_PARAMS } from '../routine';
import { expectationOf, SCROLLS, signsOf } from './expectation';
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
  if (call.name !== 'click_element' || !target || effects?.navigatedTo || riskOf(action) || kindOf(target) !== 'press')
    return false;
  const surroundings = `${target.context.dialog} ${target.context.heading} ${target.context.row.join(' ')}`;
  return /cookie|consent/i.test(surroundings) || (DISMISSAL.test(target.name) && !target.context.row.length);
}

function stepOf(action: TakenAction, isLastDeed: boolean, recording: Recording): Step {
  const { call, target, onto, tab, waited } = action;
  const {
    index: _index,
    to_index: _toIndex,
    page_id: _pageId,
    [TEXT_PARAMS[call.name] ?? '']: _text,
    ...params
  } = call.params;
  const text = textOf(action);
  const optional = SCROLLS.includes(call.name) || isDismissal(action);
  const commits =
    !optional &&
    (plainlyCommits(action) || (!isRepeatable(action) && (isLastDeed || signsOf(action, recording).worded)));
  const step = {
    id: newStepId(),
    action: call.name,
    params: params as Step['params'],
    text: text === undefined ? undefined : textTemplate(action, text, recording),
    target: target && locatorOf(target, action, recording),
    onto: onto && locatorOf(onto, action, recording),
    tab,
    checks:
      call.name === 'click_element' && target?.checked !== undefined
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
  const lastDeed = actions.findLast(
    (action) => action.effects && !SCROLLS.includes(action.call.name) && !isDismissal(action),
  );
  return actions.slice(from).flatMap((action, at): RecordedStep[] => {
    const earlier = actions.slice(0, from + at);
    if (action.call.name === 'done') {
      const need = answerNeed(action, earlier, recording.task);
      const step = {
        id: newStepId(),
        action: 'done',
        params: {},
        judged: true,
        optional: need === 'offered' || undefined,
        expects: {},
      };
      return need ? [{ step, action }] : [];
    }
    const step = stepOf(action, action === lastDeed, recording);
    if (!needsJudgement(step, action, earlier, recording.task)) return [{ step, action }];
    // What was written that time is an old fact, and is not kept.
    return [{ step: { ...step, judged: true, text: undefined, expects: {} }, action }];
  });
}
