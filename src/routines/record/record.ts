import { type Notice, notice } from '../../notice';
import { fail, ok, type Result } from '../../result';
import type { RunEvent } from '../../run/events';
import { stateOf } from '../../run/state';
import { hostOf } from '../../url';
import { riskOf } from '../controls';
import type { Permission, Procedure } from '../routine';
import { exampleValues, spellingsOf } from '../template';
import { type RecordedStep, stepsOf } from './steps';
import { type NumberedReading, takenActions } from './taken-actions';
import { findVariables } from './variables';

const LOADS_A_PAGE = ['go_to_url', 'open_tab', 'search_google'];

/** The steps that the gate asked about, or would have if approvals had been on. None is allowed yet. */
export function permissionsOf(recorded: RecordedStep[]): Permission[] {
  return recorded.flatMap(({ step, action }) => {
    const { approval, target, url } = action;
    const risk = riskOf(action);
    const reason = approval?.reason ?? (risk && notice(`risk_${risk}`));
    if (!reason || step.judged || reason.code === 'approval_repeat') return [];
    const control = approval?.control ?? target?.name ?? '';
    return [{ key: step.id, reason, control, site: approval?.site ?? hostOf(target?.frameUrl ?? url), allowed: false }];
  });
}

/** Turns a successful run into a procedure. It needs no model. */
export function record(
  events: RunEvent[],
  readings: NumberedReading[],
): Result<{ procedure: Procedure; permissions: Permission[] }, Notice> {
  const { summary, userTexts } = stateOf('', events);
  if (summary.status !== 'done' || !summary.result?.success) return fail(notice('routine_error_not_successful'));
  const task = userTexts.join('\n');
  const actions = takenActions(events, readings);
  const { variables, goal, entered } = findVariables(task, actions, new Date(summary.startedAt));
  const recorded = stepsOf(actions, { task, entered, spellings: spellingsOf(variables, exampleValues(variables)) });
  const first = actions[0];
  const startUrl = first && /^https?:/.test(first.url) && !LOADS_A_PAGE.includes(first.call.name) ? first.url : '';
  const procedure = { goal, startUrl, variables, steps: recorded.map(({ step }) => step) };
  return ok({ procedure, permissions: permissionsOf(recorded) });
}
