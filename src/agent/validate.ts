import type { Action } from '../actions/action';
import type { ActionCall } from '../actions/call';
import { actionsFor } from '../actions/registry';
import { failure, ok, type Result } from '../result';
import { quote } from '../text';
import { describeIssues } from '../zod';

/** The action behind a call, and the call with only the parameters that the action knows. */
export function validateCall(
  { name, params }: ActionCall,
  vision: boolean,
): Result<{ action: Action; call: ActionCall }> {
  const action = actionsFor(vision).find((candidate) => candidate.name === name);
  if (!action) return failure('invalid', `There is no action ${quote(name, 60)}. Use one from the schema.`);
  const parsed = action.params.safeParse(params);
  return parsed.success
    ? ok({ action, call: { name, params: parsed.data } })
    : failure('invalid', `${name}: ${describeIssues(parsed.error)}.`);
}

export function validateCalls(calls: ActionCall[], vision: boolean): Result<ActionCall[]> {
  const valid: ActionCall[] = [];
  for (const call of calls) {
    const checked = validateCall(call, vision);
    if (!checked.ok) return checked;
    valid.push(checked.value.call);
  }
  return ok(valid);
}
