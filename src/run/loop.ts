import { isCallOf } from '../actions/action';
import { done } from '../actions/done';
import { notice } from '../notice';
import type { TargetRef } from '../page/browser';
import type { ElementInfo } from '../page/element-info';
import type { Result } from '../result';
import { truncate } from '../text';
import type { DropCause } from './events';
import { whyNotGoOn } from './going-on';
import { REPEATS_BEFORE_ENDING } from './progress';
import type { Driver, Halt, Run } from './run';
import type { Session } from './session';
import { isDrivenByClient } from './summary';

/** After this many refusals in a row an answer is accepted, so that a page that never rests cannot hold a run up. */
const MOST_STALE_ANSWERS = 2;

/** Takes steps until the run ends or needs the user. Aborting rejects, and leaves the log ready for `recoverStep`. */
export function runSteps(session: Session, driver: Driver, signal: AbortSignal): Promise<Halt> {
  const { run } = session;
  return run.clock.measure('ownMs', async () => {
    for (;;) {
      signal.throwIfAborted();
      const { result, open } = run.log.state;
      if (result || !open) driver.review();
      if (result) return { status: 'done', result };
      const halt = open
        ? await executeStep(session, driver, signal)
        : (limitReached(run) ?? (await driver.decide(signal)));
      if (halt) return halt;
    }
  });
}

/** Runs what is left of the open step's actions in order, and finishes the step unless one of them asks the user. */
async function executeStep(session: Session, driver: Driver, signal: AbortSignal): Promise<Halt | undefined> {
  const { run } = session;
  const describe = (ref: TargetRef): Promise<Result<ElementInfo>> =>
    session.read((browser) => browser.describe(ref, signal));
  for (;;) {
    const { remaining: [call] = [], finished = [], ongoing } = run.log.state.open ?? {};
    if (!call) return finishStep(run);
    const { maxActionsPerStep } = run.settings();
    if (finished.length >= maxActionsPerStep)
      return finishStep(run, 'limit', `a step runs at most ${maxActionsPerStep} actions`);
    // An action that has asked the user was checked before it asked, and their answer must reach the gate.
    const isFresh = !run.log.state.answered && !ongoing;
    const unwanted = isFresh && driver.whyStop?.();
    if (unwanted) return finishStep(run, 'interrupted', unwanted);
    const outdated = isFresh && (await whyNotGoOn(finished, call, describe));
    if (outdated) return finishStep(run, finished.at(-1)?.outcome === 'ok' ? 'outdated' : 'failure', outdated);
    const tooEarly = isCallOf(done, call) ? await whyNotDone(session, signal) : undefined;
    if (tooEarly) return finishStep(run, 'outdated', tooEarly);
    const isLastWord = isCallOf(done, call) && isOutOfSteps(run);
    if (isFresh && run.log.state.unreadMessage && !isLastWord) return yieldToNote(run);

    const performed = await session.perform(call, signal, driver.services);
    if (!('finished' in performed)) return performed;
    if (run.log.state.result) return finishStep(run, 'done', 'the run was done');
  }
}

/** `reason` tells the model why any actions that are left did not run. */
export function finishStep(run: Pick<Run, 'log' | 'clock'>, cause?: DropCause, reason?: string): undefined {
  const names = run.log.state.open?.remaining.map(({ name }) => name) ?? [];
  const dropped = names.length ? `${names.join(', ')} → dropped, not run: ${reason}` : undefined;
  run.log.record({ type: 'step_finished', timing: run.clock.take(), dropped, cause: dropped ? cause : undefined });
}

/** Drops what was decided without the user's latest message. */
export function yieldToNote(run: Pick<Run, 'log' | 'clock'>): undefined {
  finishStep(run, 'note', 'the user has sent a message; read it first');
}

async function whyNotDone(session: Session, signal: AbortSignal): Promise<string | undefined> {
  const { staleAnswers } = session.log.state;
  if (isOutOfSteps(session.run) || staleAnswers >= MOST_STALE_ANSWERS) return undefined;
  const isStale = await session.read((browser) => browser.isStale(signal));
  return isStale ? 'the page changed after you saw it; check the new state, then use done again' : undefined;
}

function isOutOfSteps(run: Run): boolean {
  const { summary, lastReplied, turnStart } = run.log.state;
  return !isDrivenByClient(summary) && lastReplied - turnStart >= run.settings().maxSteps;
}

function limitReached(run: Run): Halt | undefined {
  // A client has limits of its own, and a person beside it.
  if (isDrivenByClient(run.log.state.summary)) return undefined;
  const { failuresInRow: count, lastFailure, progress, tokensSpent, tokensAllowed } = run.log.state;
  const { maxFailures, maxSteps, tokenCap } = run.settings();
  if (lastFailure && count >= maxFailures) {
    const code = lastFailure.kind === 'reply' ? 'error_invalid_replies' : 'error_failed_actions';
    return { status: 'failed', reason: notice(code, { count, detail: truncate(lastFailure.message, 300) }) };
  }
  if (isOutOfSteps(run)) return { status: 'failed', reason: notice('error_out_of_steps', { count: maxSteps }) };
  if (progress.repeatsInRow >= REPEATS_BEFORE_ENDING) return { status: 'failed', reason: notice('error_no_progress') };
  if (tokenCap && tokensSpent - tokensAllowed >= tokenCap)
    return { question: { kind: 'token_cap', spent: tokensSpent } };
  return undefined;
}
