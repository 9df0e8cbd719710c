// Whether a client's list of actions can be run.
import { type ActionCall, isCallOf } from '../actions/action';
import { extractContent } from '../actions/extract-content';
import { gestureOf } from '../actions/registry';
import { outputSchema } from '../agent/output-schema';
import { validCalls } from '../agent/valid-calls';
import { readActions } from '../llm/reply';
import { fail, type Result } from '../result';
import { isRepeatable } from '../routines/controls';
import type { ClientState } from './state';

/** Reads the list as a model's own would be read. The error is for the client. */
export function readClientActions(given: unknown, vision: boolean): Result<ActionCall[], string> {
  const items = readActions(given, outputSchema(true));
  if (!items.ok) return fail(items.error.message);
  const calls = validCalls(items.value, vision);
  if (!calls.ok) return fail(calls.error.message);
  return calls.value.some((call) => isCallOf(extractContent, call) && call.params.save_as)
    ? fail("extract_content gives you the page's own text, and takes no save_as. Use collect_rows or save_file.")
    : calls;
}

export function startsWithLoad([first]: ActionCall[]): boolean {
  return gestureOf(first?.name) === 'load' && typeof (first?.params.url ?? first?.params.query) === 'string';
}

/** Whether the client decided without knowing something that might change its mind: the user's words, or a submit. */
export function hasMissedNews({ untold }: ClientState): boolean {
  return untold.entries.some(
    ({ event }) =>
      event.type === 'user_message' ||
      (event.type === 'action_finished' &&
        (event.outcome === 'denied' || (event.outcome !== 'failed' && !isRepeatable(event)))),
  );
}
