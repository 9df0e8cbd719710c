import { gestureOf } from '../../actions/registry';
import { type Notice, notice } from '../../notice';
import { canBeWaived } from '../../policy/grants';
import { fail, ok, type Result } from '../../result';
import type { RunEvent } from '../../run/events';
import type { RunReading } from '../../run/run';
import { stateOf } from '../../run/state';
import { hostOf, isWebUrl } from '../../url';
import { riskOf } from '../controls';
import type { Permission, Procedure } from '../routine';
import { exampleValues, spellingsOf } from '../template';
import { type RecordedStep, stepsOf } from './steps';
import { takenActions } from './taken-actions';
import { findVariables } from './variables';

/** The steps that the gate asked about, or would have if approvals had been on. None is allowed yet. */
export function permissionsOf(recorded: RecordedStep[]): Permission[] {
  return recorded.flatMap(({ step, action }) => {
    const { approval, target, url } = action;
    const risk = riskOf(action);
    const reason = approval?.reason ?? (risk && notice(`risk_${risk}`));
    if (!reason || step.judged || !canBeWaived(reason)) return [];
    const control = approval?.control ?? target?.name ?? action.dialog?.message ?? '';
    return [{ key: step.id, reason, control, site: approval?.site ?? hostOf(target?.frameUrl ?? url), allowed: false }];
  });
}

/** Turns a successful run into a procedure. It needs no model. */
export function record(
  events: RunEvent[],
  readings: RunReading[],
): Result<{ procedure: Procedure; permissions: Permission[] }, Notice> {
  const { summary, userTexts } = stateOf('', events);
  if (summary.status !== 'done' || !summary.result?.success) return fail(notice('routine_error_not_successful'));
  const task = userTexts.join('\n');
  const actions = takenActions(events, readings);
  const { variables, goal, entered } = findVariables(task, actions, new Date(summary.startedAt));
  const recorded = stepsOf(actions, { task, entered, spellings: spellingsOf(variables, exampleValues(variables)) });
  const first = actions[0];
  const startUrl = first && isWebUrl(first.url) && gestureOf(first.call.name) !== 'load' ? first.url : '';
  const procedure = { goal, startUrl, variables, steps: recorded.map(({ step }) => step) };
  return ok({ procedure, permissions: permissionsOf(recorded) });
}
