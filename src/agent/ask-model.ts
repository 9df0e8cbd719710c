import type { PromptProfile } from '../llm/endpoint';
import type { ModelFault, RawOutput } from '../llm/model';
import { notice } from '../notice';
import type { FailureCode, Result } from '../result';
import type { RunLog } from '../run/log';
import type { Halt } from '../run/run';
import { TIMED_OUT, within } from '../time';
import type { Agent } from './agent';
import { writeCompactRequest } from './compact/request';
import { writeFullRequest } from './full-request';
import { callContext, MOST_SHRINKS, shrinkBudget } from './model-call';
import { noteShown } from './note-shown';
import { agentState } from './state';
import type { StepRequest, WriteRequest } from './step-request';
import { validCalls } from './valid-calls';

const WRITERS: Record<PromptProfile, WriteRequest> = { full: writeFullRequest, compact: writeCompactRequest };
/** For this long after an action, content that lands cancels the request: its reply would be about an outdated page. */
const RESTART_WINDOW_MS = 1000;
const MOST_RESTARTS = 2;
const LONGEST_NOTE = 20_000;

/** Reads the page, asks the model, and records its decision or what was wrong with the reply. */
export async function askModel(agent: Agent, signal: AbortSignal, lastAction?: string): Promise<Halt | undefined> {
  let restarts = 0;
  const refusedSizes: number[] = [];
  for (;;) {
    const page = await agent.session.observe(signal);
    const request = await WRITERS[agent.settings().promptProfile](agent, page, signal);
    if (!request.ok) return { status: 'failed', reason: notice('error_context_too_small', { tokens: request.error }) };
    // A new worker must know the results and the indexes that this request shows.
    await agent.session.log.flush();
    const mayRestart = agent.session.log.get(agentState).justActed && restarts < MOST_RESTARTS;
    // Stored while the model thinks, and before its decision is.
    const [reply] = await Promise.all([
      agent.session.run.clock.measure('modelMs', () => decide(agent, request.value, mayRestart, signal)),
      noteShown(agent.session, page),
    ]);
    signal.throwIfAborted();
    if (!reply) restarts++;
    else if (reply.ok) return recordDecision(agent.session.log, reply.value, lastAction);
    else if (reply.error.kind === 'endpoint') return { status: 'failed', reason: reply.error.notice };
    else if (reply.error.kind === 'invalid_reply') return reject(agent.session.log, reply.error);
    else if (mayShrink(refusedSizes, request.value.tokens))
      shrinkBudget(agent, request.value.tokens, reply.error.limit);
    else return { status: 'failed', reason: notice('error_context_too_small', { tokens: request.value.tokens }) };
  }
}

/** Notes the size. One that was refused before shows that the request cannot get any smaller. */
function mayShrink(refusedSizes: number[], tokens: number): boolean {
  return !refusedSizes.includes(tokens) && refusedSizes.push(tokens) <= MOST_SHRINKS;
}

/** Undefined if the page changed and the request was cancelled. */
async function decide(
  agent: Agent,
  { prompt, schema }: StepRequest,
  mayRestart: boolean,
  signal: AbortSignal,
): Promise<Result<RawOutput, ModelFault> | undefined> {
  const call = new AbortController();
  const watch = new AbortController();
  const abort = (): void => call.abort(signal.reason);
  signal.throwIfAborted();
  signal.addEventListener('abort', abort);
  if (mayRestart) {
    within(RESTART_WINDOW_MS, agent.session.run.browser.whenStale(watch.signal), watch.signal).then(
      (outcome) => (outcome === TIMED_OUT ? watch.abort() : call.abort()),
      () => {},
    );
  }
  try {
    return await agent.model().decide(prompt, schema, callContext(agent, 'step', call.signal));
  } catch (error) {
    if (call.signal.aborted) return undefined;
    throw error;
  } finally {
    watch.abort();
    signal.removeEventListener('abort', abort);
  }
}

function recordDecision(log: RunLog, { current_state: thoughts, action }: RawOutput, lastAction?: string): undefined {
  if (Object.values(thoughts).some((text) => text.length > LONGEST_NOTE))
    return reject(log, {
      problem: `Keep each field of current_state under ${LONGEST_NOTE} characters. Save long text with save_file.`,
    });
  const calls = validCalls(action, log.state.vision, lastAction);
  if (!calls.ok) return reject(log, { problem: calls.error.message, code: calls.error.code });
  log.record({
    type: 'decided',
    thoughts: { evaluation: thoughts.evaluation_previous_goal, memory: thoughts.memory, nextGoal: thoughts.next_goal },
    actions: calls.value,
  });
}

function reject(log: RunLog, { problem, code }: { problem: string; code?: FailureCode }): undefined {
  log.record({ type: 'reply_rejected', problem, code });
}
