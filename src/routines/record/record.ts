import { done } from '../../actions/done';
import { gestureOf } from '../../actions/registry';
import { type Notice, notice } from '../../notice';
import { canBeWaived } from '../../policy/grants';
import { fail, ok, type Result } from '../../result';
import type { RunEvent } from '../../run/events';
import type { RunReading } from '../../run/run';
import { stateOf } from '../../run/state';
import type { RunSummary } from '../../run/summary';
import { hostOf, isWebUrl } from '../../url';
import { riskOf } from '../controls';
import { exampleValues } from '../inputs';
import type { Procedure } from '../procedure';
import type { Permission } from '../routine';
import { spellingsOf } from '../template';
import { literalSteps } from './literal';
import type { RecordedStep } from './steps';
import { entersValue, type TakenAction, takenActions } from './taken-actions';
import { findVariables } from './variables';

/** A successful run, by a model or by a person's own hands. */
export interface RecordedRun {
  task: string;
  startedAt: Date;
  /** Empty if the first action loads a page by itself. */
  startUrl: string;
  actions: TakenAction[];
}

export interface Written {
  procedure: Procedure;
  permissions: Permission[];
}

/** The steps that the gate asked about, or would have if approvals had been on. None is allowed yet. */
export function permissionsOf(recorded: RecordedStep[]): Permission[] {
  return recorded.flatMap(({ step, action }) => {
    const { approval, target, url } = action;
    const risk = riskOf(action);
    const reason = approval?.reason ?? (risk && notice(`risk_${risk}`));
    if (!reason || step.kind === 'ask' || !canBeWaived(reason)) return [];
    const control = approval?.control ?? target?.name ?? action.dialog?.message ?? '';
    return [{ key: step.id, reason, control, site: approval?.site ?? hostOf(target?.frameUrl ?? url), allowed: false }];
  });
}

/** A client need not end its work with `done`, so then the user is the judge of it. */
export function canBeSaved({ status, result, client }: RunSummary): boolean {
  return result ? status === 'done' && result.success : Boolean(client?.drives);
}

function withEnding(events: RunEvent[]): RunEvent[] {
  const { seq = 0, at = 0 } = events.at(-1) ?? {};
  const call = done.call({ text: '', success: true });
  return [...events, { type: 'action_finished', call, outcome: 'ok', message: '', seq: seq + 1, at }];
}

/** Stands in for a task that a client never named, so that what it entered becomes the inputs. */
function entriesOf(actions: TakenAction[]): string {
  return actions
    .filter(({ call }) => entersValue(call.name) && call.params.text)
    .map(({ call, target }) => `${target?.name ?? ''}: "${call.params.text}"`)
    .join('\n');
}

export function recordedRun(events: RunEvent[], readings: RunReading[]): Result<RecordedRun, Notice> {
  const { summary, userTexts } = stateOf('', events);
  if (!canBeSaved(summary)) return fail(notice('routine_error_not_successful'));
  const actions = takenActions(summary.result ? events : withEnding(events), readings);
  if (!summary.result && actions.length < 2) return fail(notice('routine_error_not_successful'));
  const tasks = summary.client ? [summary.client.isUntitled ? entriesOf(actions) || summary.task : summary.task] : [];
  const first = actions[0];
  const startUrl = first && isWebUrl(first.url) && gestureOf(first.call.name) !== 'load' ? first.url : '';
  return ok({ task: [...tasks, ...userTexts].join('\n'), startedAt: new Date(summary.startedAt), startUrl, actions });
}

/** The run's own steps, with the values that stand in the task as inputs. It needs no model. */
export function recordLiterally({ task, startedAt, startUrl, actions }: RecordedRun): Written {
  const { variables, goal, entered } = findVariables(task, actions, startedAt);
  const spellings = spellingsOf(variables, exampleValues({ variables, steps: [] }));
  const recorded = literalSteps(actions, { task, entered, spellings });
  return {
    procedure: { goal, startUrl, variables, steps: recorded.map(({ step }) => step) },
    permissions: permissionsOf(recorded),
  };
}
