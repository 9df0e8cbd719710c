import { askModel } from '../agent/ask-model';
import { notice } from '../notice';
import { truncate } from '../text';
import type { RunResult } from './events';
import { carryOut, isOutOfSteps } from './execute-step';
import { REPEATS_BEFORE_ENDING, REPEATS_BEFORE_WARNING } from './progress';
import type { Halt, Run } from './session';

const INVALID_REPLIES_BEFORE_SUGGESTION = 2;

/** Begins a step and records a decision for it, or says why the run cannot go on. */
export type Planner = (run: Run, signal: AbortSignal) => Promise<Halt | undefined>;

/** Takes steps until the run ends or needs the user. Aborting rejects, and leaves the log ready for `closeCutOffStep`. */
export function runSteps(run: Run, signal: AbortSignal, plan: Planner = askModel): Promise<Halt> {
  return run.clock.measure('ownMs', async () => {
    for (;;) {
      signal.throwIfAborted();
      const { result, open } = run.log.state;
      if (result) return conclude(run, result);
      if (!open) suggestCompactPrompt(run);
      const halt = open ? await carryOut(run, signal) : (limitReached(run) ?? (await plan(run, signal)));
      if (halt) return halt;
    }
  });
}

/** A small model often reports success when it is wrong, and code catches only some of that, so the user is told. */
function conclude(run: Run, result: RunResult): Halt {
  const decided = run.log.state.history.entries.findLast(({ event }) => event.type === 'decided')?.event;
  const found = decided?.type === 'decided' && decided.thoughts.memory;
  if (result.success && found && run.settings().promptProfile === 'compact') {
    run.log.record({ type: 'user_told', notice: notice('note_check_compact_answer', { found }) });
  }
  return { status: 'done', result };
}

/** Once a run, when the model flounders in a way that the compact prompt rules out. */
function suggestCompactPrompt(run: Run): void {
  const { failuresInRow, lastFailure, progress, suggestedCompact } = run.log.state;
  const { promptProfile, maxFailures } = run.settings();
  if (suggestedCompact || promptProfile === 'compact') return;
  const failures =
    lastFailure?.kind === 'reply' ? Math.min(INVALID_REPLIES_BEFORE_SUGGESTION, maxFailures) : maxFailures;
  if (progress.repeatsInRow >= REPEATS_BEFORE_WARNING || failuresInRow >= failures) {
    run.log.record({ type: 'user_told', notice: notice('note_try_compact') });
  }
}

function limitReached(run: Run): Halt | undefined {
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
