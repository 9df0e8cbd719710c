import type { ActionCall } from '../actions/call';
import { isObject } from '../llm/json';
import type { ModelFault, Prompt, RawOutput } from '../llm/model';
import { estimateTokens } from '../llm/tokens';
import { notice } from '../notice';
import type { PageState } from '../page/browser';
import { fail, ok, type Result } from '../result';
import { TIMED_OUT, within } from '../time';
import { compactionPoint, fitTogether } from './budget';
import { guardsOf } from './guards';
import { callContext, MOST_SHRINKS, shrinkBudget, tokenBudget } from './model-call';
import { beginStep } from './observe';
import { outputSchema } from './output-schema';
import { takePicture } from './picture';
import { stateHeading, taskSection } from './prompt';
import type { Halt, Run } from './run';
import { SYSTEM_PROMPT } from './system-prompt';
import { validateCalls } from './validate';

const PICTURE_TOKENS = 1200;
const LEAST_ROOM_TOKENS = 300;
/** For this long after an action, content that lands cancels the request: its reply would be about an outdated page. */
const OVERTAKING_MS = 1000;
const MOST_OVERTAKINGS = 2;

/** Reads the page, asks the model, and records its decision or what was wrong with the reply. */
export async function askModel(run: Run, signal: AbortSignal): Promise<Halt | undefined> {
  let overtakings = 0;
  let shrinks = 0;
  for (;;) {
    const request = await writeRequest(run, await beginStep(run, signal), signal);
    if (!request.ok) return { status: 'failed', reason: notice('error_context_too_small', { tokens: request.error }) };
    // A new worker must know the results and the indexes that this request shows.
    await run.log.flush();
    const mayOvertake = run.log.state.justActed && overtakings < MOST_OVERTAKINGS;
    const reply = await run.clock.measure('modelMs', () => decide(run, request.value.prompt, mayOvertake, signal));
    signal.throwIfAborted();
    if (!reply) overtakings++;
    else if (reply.ok) return recordDecision(run, reply.value);
    else if (reply.error.kind === 'endpoint') return { status: 'failed', reason: reply.error.notice };
    else if (reply.error.kind === 'invalid_reply') return reject(run, reply.error.problem);
    else if (shrinks++ < MOST_SHRINKS) shrinkBudget(run, request.value.tokens, reply.error.limit);
    else return { status: 'failed', reason: notice('error_context_too_small', { tokens: request.value.tokens }) };
  }
}

/** Fails with the number of tokens needed if the fixed parts alone are over the budget. */
async function writeRequest(
  run: Run,
  page: PageState,
  signal: AbortSignal,
): Promise<Result<{ prompt: Prompt; tokens: number }, number>> {
  const settings = run.settings();
  const { picture, note } = await takePicture(run, page, signal);
  const task = taskSection(run.log.state, settings);
  const heading = stateHeading(run.log.state, settings, page, note);
  const overhead =
    estimateTokens(SYSTEM_PROMPT + JSON.stringify(outputSchema(run.log.state.vision))) + (picture ? PICTURE_TOKENS : 0);
  const fixed = overhead + estimateTokens(task + heading) + 5;
  // Shrinking may overshoot; the smallest useful request is still worth a try.
  const room = Math.max(LEAST_ROOM_TOKENS, (await tokenBudget(run)) - fixed);
  if (fixed + LEAST_ROOM_TOKENS > settings.contextTokens) return fail(fixed + LEAST_ROOM_TOKENS);

  const beforeStep = compactionPoint(run.log.state.history, page.text, room);
  if (beforeStep) run.log.record({ type: 'history_compacted', beforeStep });
  const fitted = fitTogether(run.log.state.history, page.text, room);
  const sections = [task, fitted.history, `${heading}\n${fitted.page}`].filter(Boolean);
  const user = guardsOf(settings).vault.redact(sections.join('\n\n')).toWellFormed();
  return ok({ prompt: { system: SYSTEM_PROMPT, user, image: picture?.url }, tokens: overhead + estimateTokens(user) });
}

/** Undefined if the page overtook the request. */
async function decide(
  run: Run,
  prompt: Prompt,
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
    return await run.model().decide(prompt, outputSchema(run.log.state.vision), callContext(run, 'step', call.signal));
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
  if (!actions.ok) return reject(run, actions.error);
  run.log.record({
    type: 'decided',
    thoughts: { evaluation: thoughts.evaluation_previous_goal, memory: thoughts.memory, nextGoal: thoughts.next_goal },
    actions: actions.value,
  });
}

function reject(run: Run, problem: string): undefined {
  run.log.record({ type: 'reply_rejected', problem });
}
