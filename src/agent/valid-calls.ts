import type { ActionCall } from '../actions/action';
import { validateCall } from '../actions/registry';
import { isObject } from '../llm/json';
import type { RawOutput } from '../llm/model';
import { ok, type Result } from '../result';

/** The calls in an output's list, up to the first `lastAction`. */
export function validCalls(items: RawOutput['action'], vision: boolean, lastAction?: string): Result<ActionCall[]> {
  const calls: ActionCall[] = [];
  for (const [name, params] of items.flatMap(Object.entries)) {
    const given = isObject(params) ? params : {};
    const valid = validateCall({ name, params: given }, vision);
    // Half of a list may mean something else than the whole, so one bad action rejects them all.
    if (!valid.ok) return valid;
    // Unknown parameters stay, for the gate to name in the result.
    calls.push({ name, params: { ...given, ...valid.value.call.params } });
    if (name === lastAction) break;
  }
  return ok(calls);
}
