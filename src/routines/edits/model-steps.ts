// Handing a step to the model, and taking it back.
import { isAlwaysJudged } from '../../actions/action';
import { actionNamed } from '../../actions/registry';
import { notice } from '../../notice';
import { fail, ok } from '../../result';
import { type ActionStep, isActionStep, kindOfAction, type Procedure, type Step } from '../procedure';
import type { Routine } from '../routine';
import { type Edited, stepWithId, withStep } from './step-parts';

/** The model takes it, though it still holds all that a replay needs. */
export function canTakeBack(step: Step): boolean {
  if (step.kind !== 'ask' || step.rest) return false;
  const form = actionNamed(step.action)?.step;
  if (!form || isAlwaysJudged(form, step.params)) return false;
  return (
    (!form.text || form.text.optional || step.text !== undefined) && (!form.needsTarget || step.target !== undefined)
  );
}

/** A literal recording cannot tell whether a value that is not in the task is the same each time. */
export function awaitsChoice({ literal }: Pick<Routine, 'literal'>, step: Step): boolean {
  return literal !== undefined && step.kind === 'ask' && !step.chosen && canTakeBack(step);
}

export function takenBack(step: ActionStep): ActionStep {
  return { ...step, kind: kindOfAction(step.action), chosen: undefined };
}

export function handToModel(procedure: Procedure, stepId: string): Edited {
  const step = stepWithId(procedure, stepId);
  if (!step.ok) return step;
  if (!isActionStep(step.value)) return fail(notice('routine_error_not_an_action'));
  return ok(withStep(procedure, { ...step.value, kind: 'ask', chosen: true }));
}

export function takeBack(procedure: Procedure, stepId: string): Edited {
  const step = stepWithId(procedure, stepId);
  if (!step.ok) return step;
  if (step.value.kind !== 'ask') return ok(procedure);
  return canTakeBack(step.value)
    ? ok(withStep(procedure, takenBack(step.value)))
    : fail(notice('routine_error_only_model'));
}
