import { notice } from '../../notice';
import { pageFingerprint } from '../../run/fingerprint';
import type { Halt } from '../../run/session';
import { truncate } from '../../text';
import { isRepeatable } from '../controls';
import type { Step } from '../routine';
import { checkEffect } from './check-effect';
import { expectsLogin, type Misfit, nameOfStep, pauseFor, type Turn } from './hand-over';
import type { Lookout } from './lookout';
import { isAt, obstacleOn } from './page-signs';
import { type Attempt, START } from './position';

/** Where the replay goes on, perhaps after a rest, or why it does not. */
export type Conclusion = { next: number; rest?: number } | { misfit: Misfit; kept: number } | { halt: Halt };

const MOST_TRIES = 4;
/** Failures from before any input was sent, which a page that is still loading may get over. */
const PASSING = /covered|no longer|stands for|disabled|hidden|is gone|cannot be reached|no option/i;
const NOT_LOADED = /did not load/;

/** Judges the step that was tried last, waiting for its effect if need be. */
export async function conclude(turn: Turn, lookout: Lookout, attempt: Attempt): Promise<Conclusion> {
  const { result, step: index } = attempt;
  const { steps, startUrl } = turn.at.plan.procedure;
  const step = steps[index];
  if (!result) return { next: index };
  if (result.outcome === 'denied')
    return { halt: { status: 'stopped', reason: notice('routine_stopped_denied', nameOfStep(turn)) } };
  if (
    result.outcome !== 'unknown' &&
    NOT_LOADED.test(result.outcome === 'ok' ? (result.effects?.remark ?? '') : result.message)
  ) {
    // Once the user has continued, the load is tried again.
    if (result.outcome === 'failed' && !turn.at.failures[index]) return { next: index };
    if (result.outcome === 'failed' || !turn.at.disturbed) return { halt: pauseFor('outage', turn) };
  }
  if (index === START) {
    if (result.outcome === 'failed')
      return {
        halt: { status: 'failed', reason: notice('routine_error_start', { url: startUrl, detail: result.message }) },
      };
    const obstacle = isAt(lookout.page.current.url, startUrl)
      ? undefined
      : obstacleOn(lookout.page, expectsLogin(turn));
    return obstacle ? { halt: pauseFor(obstacle, turn) } : { next: result.outcome === 'ok' ? 0 : START };
  }
  if (!step) return { next: index };
  if (result.outcome === 'failed') return afterFailure(turn, lookout, step, result.message);
  if (
    result.outcome === 'unknown' &&
    (step.optional || (!step.commits && isRepeatable(result) && !step.expects.navigates))
  )
    return { next: index };
  return awaitEffect(turn, lookout, step, attempt);
}

function afterFailure(turn: Turn, lookout: Lookout, step: Step, message: string): Conclusion {
  const { next, failures, plan } = turn.at;
  if (step.optional) return { next: next + 1 };
  const failed = failures[next] ?? 0;
  if (failed < MOST_TRIES && (PASSING.test(message) || !failed)) {
    // A notice that came late may be what covers the control.
    const back = plan.procedure.steps.slice(0, next).findLastIndex(({ optional }) => !optional) + 1;
    return { next: back, rest: /no longer|stands for|is gone/.test(message) ? 0 : failed };
  }
  const obstacle = obstacleOn(lookout.page, expectsLogin(turn));
  if (obstacle) return { halt: pauseFor(obstacle, turn) };
  return { misfit: { problem: 'failed', detail: truncate(message.replace(/\[\d+\]\s*/g, ''), 200) }, kept: next };
}

function awaitEffect(turn: Turn, lookout: Lookout, step: Step, attempt: Attempt): Promise<Conclusion> {
  const { next, plan } = turn.at;
  const wasCutOff = attempt.result?.outcome === 'unknown';
  return lookout.until<Conclusion>(plan.procedure.steps[next + 1]?.waited ?? 0, async ({ settled, over }) => {
    const sight = { page: lookout.page, fingerprint: pageFingerprint(lookout.page) };
    let check = checkEffect(step, attempt, sight, plan.values);
    // Only the viewport was checked for a sign before the step, so only there can one prove that a doubtful step happened.
    if (check.verdict === 'pending' && step.expects.signs && !wasCutOff && !lookout.page.dialog)
      check = checkEffect(step, attempt, { ...sight, document: await lookout.document() }, plan.values);
    const obstacle = obstacleOn(lookout.page, expectsLogin(turn));
    const isLast = next === plan.procedure.steps.length - 1;
    // With no later step to miss its control, an error page would pass for the result.
    const isHollow = obstacle === 'outage' && !step.expects.signs && (isLast || plan.procedure.steps[next + 1]?.judged);
    if (check.verdict === 'confirmed' && !isHollow) return { next: next + 1 };
    if (obstacle && (settled || check.verdict !== 'pending')) return { halt: pauseFor(obstacle, turn) };
    if (check.verdict === 'refused')
      return { misfit: { problem: 'refused', detail: check.complaint.replace(/[.。]$/, '') }, kept: next };
    if (check.verdict === 'differs' && !wasCutOff) return { misfit: { problem: 'differs' }, kept: next + 1 };
    if (wasCutOff && settled && !step.commits && attempt.result && isRepeatable(attempt.result)) return { next };
    if (!over) return undefined;
    if (wasCutOff) return { misfit: { problem: 'unconfirmed' }, kept: next };
    return { misfit: { problem: 'no_effect' }, kept: attempt.result?.effects?.changed ? next + 1 : next };
  });
}
