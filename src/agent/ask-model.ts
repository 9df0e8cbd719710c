import type { ActionCall } from '../actions/call';
import type { PromptProfile } from '../llm/endpoint';
import { isObject } from '../llm/json';
import type { ModelFault, RawOutput } from '../llm/model';
import { notice } from '../notice';
import type { Result } from '../result';
import type { Halt, Run } from '../run/session';
import { TIMED_OUT, within } from '../time';
import { writeCompactRequest } from './compact/request';
import { writeFullRequest } from './full-request';
import { callContext, MOST_SHRINKS, shrinkBudget } from './model-call';
import { beginStep } from './observe';
import type { StepRequest, WriteRequest } from './step-request';
import { validateCalls } from './validate';

const WRITERS: Record<PromptProfile, WriteRequest> = { full: writeFullRequest, compact: writeCompactRequest };
/** For this long after an action, content that lands cancels the request: its reply would be about an outdated page. */
const OVERTAKING_MS = 1000;
const MOST_OVERTAKINGS = 2;

/** Reads the page, asks the model, and records its decision or what was wrong with the reply. */
export async function askModel(run: Run, signal: AbortSignal): Promise<Halt | undefined> {
  let overtakings = 0;
  let shrinks = 0;
  for (;;) {
    const page = await beginStep(run, signal);
    const request = await WRITERS[run.settings().promptProfile](run, page, signal);
    if (!request.ok) return { status: 'failed', reason: notice('error_context_too_small', { tokens: request.error }) };
    // A new worker must know the results and the indexes that this request shows.
    await run.log.flush();
    const mayOvertake = run.log.state.justActed && overtakings < MOST_OVERTAKINGS;
    const reply = await run.clock.measure('modelMs', () => decide(run, request.value, mayOvertake, signal));
    signal.throwIfAborted();
    if (!reply) overtakings++;
    else if (reply.ok) return recordDecision(run, reply.value);
    else if (reply.error.kind === 'endpoint') return { status: 'failed', reason: reply.error.notice };
    else if (reply.error.kind === 'invalid_reply') return reject(run, reply.error.problem);
    else if (shrinks++ < MOST_SHRINKS) shrinkBudget(run, request.value.tokens, reply.error.limit);
    else return { status: 'failed', reason: notice('error_context_too_small', { tokens: request.value.tokens }) };
  }
}

/** Undefined if the page overtook the request. */
async function decide(
  run: Run,
  { prompt, schema }: StepRequest,
  mayOvertake: boolean,
  signal: AbortSignal,
): Promise<Result<RawOutput, ModelFault> | undefined> {
  const call = new AbortController();
  const watch = new AbortController();
  const abort = (): void => call.abort(signal.reason);
  signal.throwIfAborted();
  signal.addEventListener('abort', abort);
  if (mayOvertake) {
    within(OVERTAKING_MS, run.browser.whenStale(watch.signal), watch.signal).then(
      (outcome) => (outcome === TIMED_OUT ? watch.abort() : call.abort()),
      () => {},
    );
  }
  try {
    return await run.model().decide(prompt, schema, callContext(run, 'step', call.signal));
  } catch (error) {
    if (call.signal.aborted) return undefined;
    throw error;
  } finally {
    watch.abort();
    signal.removeEventListener('abort', abort);
  }
}

function recordDecision(run: Run, { current_state: thoughts, action }: RawOutput): undefined {
  const calls = action.flatMap((item): ActionCall[] =>
    Object.entries(item).map(([name, params]) => ({ name, params: isObject(params) ? params : {} })),
  );
  // Half of a list may mean something else than the whole, so one bad action rejects them all.
  const actions = validateCalls(calls, run.log.state.vision);
  if (!actions.ok) return reject(run, actions.error.message);
  run.log.record({
    type: 'decided',
    thoughts: { evaluation: thoughts.evaluation_previous_goal, memory: thoughts.memory, nextGoal: thoughts.next_goal },
    actions: actions.value,
  });
}

function reject(run: Run, problem: string): undefined {
  run.log.record({ type: 'reply_rejected', problem });
}
