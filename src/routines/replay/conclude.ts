import { actionNamed } from '../../actions/registry';
import { notice } from '../../notice';
import { isFailure } from '../../page/effects';
import type { FailureCode } from '../../result';
import type { EventOf } from '../../run/events';
import type { Halt } from '../../run/run';
import { truncate } from '../../text';
import { isAtPage } from '../../url';
import { isRepeatable } from '../controls';
import { blockerOn, linesOf } from '../evidence';
import type { ActionStep } from '../procedure';
import { slotsOf } from '../template';
import { checkEffect } from './check-effect';
import type { PageWatcher } from './page-watcher';
import { actionStepAt, after, type PendingStep, START } from './position';
import { expectsLogin, type Mismatch, pauseFor, stopAtDenial, type Turn } from './turn';

/** Where the replay goes on, perhaps after a rest, or why it does not. */
export type Conclusion =
  { next: number; rest?: number; isOtherWay?: boolean } | { mismatch: Mismatch; kept: number } | { halt: Halt };

const MOST_TRIES = 4;
/** Failures from before any input was sent, which a page that is still loading may get over. */
const PASSING: (FailureCode | undefined)[] = [
  'covered',
  'disabled',
  'hidden',
  'unreachable',
  'no_option',
  'empty_list',
];
/** The control may be there again at once, as a new element. */
const RERENDERED: (FailureCode | undefined)[] = ['gone', 'replaced'];

/** Judges the step that was tried last, waiting for its effect if need be. */
export async function conclude(turn: Turn, watcher: PageWatcher, pending: PendingStep): Promise<Conclusion> {
  const { result, step: index } = pending;
  const { startUrl } = turn.at.plan.procedure;
  const step = actionStepAt(turn.at, index);
  if (!result) return { next: index };
  if (result.outcome === 'denied') return { halt: stopAtDenial(turn) };
  if (result.code === 'load_failed' || result.effects?.loadError) {
    // Once the user has continued, the load is tried again.
    if (result.outcome === 'failed' && !turn.at.failures[index]) return { next: index };
    if (result.outcome === 'failed' || !turn.at.disturbed) return { halt: pauseFor('outage', turn) };
  }
  if (index === START) {
    if (result.outcome === 'failed')
      return {
        halt: { status: 'failed', reason: notice('routine_error_start', { url: startUrl, detail: result.message }) },
      };
    const blocker = isAtPage(watcher.page.current.url, startUrl)
      ? undefined
      : blockerOn(watcher.page, expectsLogin(turn));
    return blocker ? { halt: pauseFor(blocker, turn) } : { next: result.outcome === 'ok' ? 0 : START };
  }
  if (!step) return { next: index };
  // A composite action has tried again by itself, and has left the page on which it began.
  if (result.partial || (result.outcome === 'failed' && result.code === 'error' && actionNamed(step.action)?.composite))
    return { mismatch: { problem: 'failed', detail: turn.word(notice('routine_problem_partial')) }, kept: index };
  if (result.outcome === 'failed') return afterFailure(turn, watcher, step, result);
  if (
    result.outcome === 'unknown' &&
    (step.optional || (!step.commits && isRepeatable(result) && !step.expects.navigates))
  )
    return { next: index };
  return awaitEffect(turn, watcher, step, pending);
}

function afterFailure(
  turn: Turn,
  watcher: PageWatcher,
  step: ActionStep,
  { call, code, message }: EventOf<'action_finished'>,
): Conclusion {
  const { next, failures } = turn.at;
  if (step.optional) return { next: after(turn.at, next) };
  const failed = failures[next] ?? 0;
  if (failed < MOST_TRIES && (PASSING.includes(code) || RERENDERED.includes(code) || !failed)) {
    // A notice that came late may be what covers the control.
    let back = next;
    while (actionStepAt(turn.at, back - 1)?.optional && after(turn.at, back - 1) === back) back--;
    return { next: back, rest: RERENDERED.includes(code) ? 0 : failed };
  }
  const blocker = blockerOn(watcher.page, expectsLogin(turn));
  if (blocker) return { halt: pauseFor(blocker, turn) };
  // The message names controls by their indexes, which mean nothing to the user who reads this.
  const { index, to_index } = call.params;
  const detail = truncate(message.replaceAll(`[${index}] `, '').replaceAll(`[${to_index}] `, ''), 200);
  // A model would pick the nearest option, which is not the one that the user asked for.
  const isValueRefused = code === 'no_option' && slotsOf(step.text).length > 0;
  return { mismatch: { problem: isValueRefused ? 'no_option' : 'failed', detail }, kept: next };
}

/** Format 1 did not note the fields. */
function hasNewFields({ expects }: ActionStep, { result }: PendingStep): boolean {
  const known = expects.proof?.fields;
  return !known || (result?.target?.form?.fields.some(({ label }) => !known.includes(label)) ?? false);
}

function awaitEffect(turn: Turn, watcher: PageWatcher, step: ActionStep, pending: PendingStep): Promise<Conclusion> {
  const { next, values, steps } = turn.at;
  const following = after(turn.at, next);
  const wasCutOff = pending.result?.outcome === 'unknown';
  const { resent, requests = [] } = pending.result?.effects ?? {};
  const wasTakenUnseen = resent && !requests.some(isFailure);
  return watcher.waitFor<Conclusion>(actionStepAt(turn.at, following)?.waited ?? 0, async ({ settled, over }) => {
    const observation = {
      page: watcher.page,
      content: watcher.content,
      fingerprint: turn.session.log.state.pageFingerprint,
    };
    let check = checkEffect(step, pending, observation, values);
    // Only the viewport was checked for a success marker before the step, so only there can one prove that a doubtful step happened.
    if (check.verdict !== 'confirmed' && step.expects.signs && !wasCutOff && !watcher.page.dialog)
      check = checkEffect(step, pending, { ...observation, whole: linesOf(await watcher.whole()) }, values);
    const blocker = blockerOn(watcher.page, expectsLogin(turn));
    const isLast = !steps[following] || steps[following].step.kind === 'ask';
    // With no later step to miss its control, an error page would pass for the result.
    const isHollow = blocker === 'outage' && !step.expects.signs && isLast;
    if (check.verdict === 'confirmed' && !isHollow) return { next: following, isOtherWay: check.isOtherWay };
    if (blocker && (settled || check.verdict !== 'pending')) return { halt: pauseFor(blocker, turn) };
    // The page's complaint is about the stopped request, and a retry would send again what the site has taken.
    if (wasTakenUnseen) return { mismatch: { problem: 'unconfirmed' }, kept: next };
    if (check.verdict === 'refused' && (check.final || (check.mayPass ? over : settled))) {
      const detail = check.complaint.replace(/[.。]$/, '');
      return { mismatch: { problem: 'refused', detail, formChanged: hasNewFields(step, pending) }, kept: next };
    }
    if (check.verdict === 'differs' && !wasCutOff) return { mismatch: { problem: 'differs' }, kept: next + 1 };
    if (wasCutOff && settled && !step.commits && pending.result && isRepeatable(pending.result)) return { next };
    if (!over) return undefined;
    if (wasCutOff) return { mismatch: { problem: 'unconfirmed' }, kept: next };
    const kept = pending.result?.effects?.changed ? next + 1 : next;
    const words = check.verdict === 'pending' ? check.words?.replace(/[.。]$/, '') : undefined;
    return { mismatch: words ? { problem: 'doubtful', detail: words } : { problem: 'no_effect' }, kept };
  });
}
