// Whether a client's list of actions can be run.
import { type ActionCall, isCallOf } from '../actions/action';
import { extractContent } from '../actions/extract-content';
import { openTab } from '../actions/open-tab';
import { actionNamed, gestureOf } from '../actions/registry';
import { outputSchema } from '../agent/output-schema';
import { validCalls } from '../agent/valid-calls';
import { readActions } from '../llm/reply';
import { fail, type Result } from '../result';
import { isRepeatable } from '../routines/controls';
import type { EventOf } from '../run/events';
import type { RunLog } from '../run/log';
import { wasStoppedByUser } from '../run/summary';
import { BLANK_PAGE } from '../url';
import { clientState } from './state';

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

/** Whether it takes nothing for granted of a page that the client has not seen, and replaces no such page. */
export function needsNoPage(actions: ActionCall[], currentUrl: string): boolean {
  return isCallOf(openTab, actions[0]) || (startsWithLoad(actions) && currentUrl === BLANK_PAGE);
}

/** Whether the client decided without knowing something that might change its mind, or make it do a thing twice. */
export function hasMissedNews(log: RunLog): boolean {
  const { untold, isEndUntold } = log.get(clientState);
  const { summary } = log.state;
  const { client } = summary;
  if (isEndUntold && (wasStoppedByUser(summary) || !client?.drives || client.phase === 'taken_over')) return true;
  return untold.entries.some(
    ({ event }) => event.type === 'user_message' || (event.type === 'action_finished' && matters(event)),
  );
}

function matters(result: EventOf<'action_finished'>): boolean {
  const { outcome, call, target } = result;
  if (outcome === 'failed') return false;
  const wasQuestion = outcome === 'denied' || actionNamed(call.name)?.question !== undefined;
  return wasQuestion || target?.checked !== undefined || !isRepeatable(result);
}
