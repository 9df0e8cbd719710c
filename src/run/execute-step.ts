import { passGate, type Verdict } from './gate';
import type { Halt, Run } from './session';

/** After this many refusals in a row an answer is accepted, so that a page that never rests cannot hold a run up. */
const MOST_STALE_ANSWERS = 2;

/** Runs what is left of the open step's actions in order, and finishes the step unless one of them asks the user. */
export async function carryOut(run: Run, signal: AbortSignal): Promise<Halt | undefined> {
  for (;;) {
    const { remaining: [call] = [], finished = 0 } = run.log.state.open ?? {};
    if (!call) return finishStep(run);
    const { maxActionsPerStep } = run.settings();
    if (finished >= maxActionsPerStep) return finishStep(run, `a step runs at most ${maxActionsPerStep} actions`);
    const tooEarly = call.name === 'done' ? await whyNotDone(run, signal) : undefined;
    if (tooEarly) return finishStep(run, tooEarly);

    const verdict = await passGate(run, call, signal);
    if ('question' in verdict) return verdict;
    if (run.log.state.result) return finishStep(run, 'the run was done');
    // Suggestions appear under nearly every search box, and keys that follow typing still go to the same field.
    const staysInField = call.name === 'input_text' && run.log.state.open?.remaining[0]?.name === 'send_keys';
    const interruption = whyNotGoOn(verdict, staysInField);
    if (interruption) return finishStep(run, interruption);
  }
}

/** `reason` tells the model why any actions that are left did not run. */
export function finishStep(run: Pick<Run, 'log' | 'clock'>, reason?: string): undefined {
  const names = run.log.state.open?.remaining.map(({ name }) => name) ?? [];
  const dropped = names.length ? `${names.join(', ')} → dropped, not run: ${reason}` : undefined;
  run.log.record({ type: 'step_finished', timing: run.clock.take(), dropped });
}

export function isOutOfSteps(run: Run): boolean {
  return run.log.state.lastReplied - run.log.state.turnStart >= run.settings().maxSteps;
}

async function whyNotDone(run: Run, signal: AbortSignal): Promise<string | undefined> {
  if (isOutOfSteps(run)) return undefined;
  if (run.log.state.unreadMessage) return 'the user has sent a message; read it first';
  if (run.log.state.staleAnswers >= MOST_STALE_ANSWERS) return undefined;
  const isStale = await run.clock.measure('pageMs', () => run.browser.isStale(signal));
  return isStale ? 'the page changed after you saw it; check the new state, then use done again' : undefined;
}

function whyNotGoOn(verdict: Exclude<Verdict, Halt>, staysInField: boolean): string | undefined {
  if (verdict.outcome !== 'ok') return `the action before ${verdict.outcome === 'denied' ? 'was denied' : 'failed'}`;
  const { navigatedTo, openedTab, returnedToTab, restructured, dialog } = verdict.report.effects ?? {};
  if (navigatedTo || openedTab || returnedToTab) return 'the page navigated';
  if (dialog) return 'a dialog opened';
  return restructured && !staysInField ? 'the page changed' : undefined;
}
