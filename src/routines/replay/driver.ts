import { done } from '../../actions/done';
import { handleDialog } from '../../actions/handle-dialog';
import { notice } from '../../notice';
import type { Driver, Halt } from '../../run/run';
import type { Session } from '../../run/session';
import { isAtPage } from '../../url';
import type { Wording } from '../describe-step';
import { blockerOn } from '../evidence';
import { isActionStep, type Step } from '../procedure';
import { namesUsedBy } from '../program';
import { act, goToStart, pause } from './act';
import { answerOf } from './answer';
import { conclude } from './conclude';
import { endsDryRun } from './dry-run';
import { each } from './each';
import { handOverJudgement, handOverRepair, modelsTurn } from './hand-over';
import { PageWatcher } from './page-watcher';
import { seek } from './paging';
import { type Position, replayPosition, START } from './position';
import { decide, moveTo, type Progress, pauseFor, stopAtDenial, type Turn } from './turn';
import { branch, compute, output, read } from './values';

/** A routine as a driver. A run that replays nothing is left to `model`. The session's log must hold `replayPosition`. */
export function routineDriver(session: Session, model: Driver, hasModel: () => boolean, word: Wording): Driver {
  return {
    ...model,
    decide(signal) {
      const first = session.log.get(replayPosition);
      if (!first) return model.decide(signal);
      return replay({
        session,
        signal,
        model,
        word,
        hasModel: hasModel(),
        get at(): Position {
          return session.log.get(replayPosition) ?? first;
        },
      });
    },
  };
}

/** Records the next decision of a replay. Each decision is one action, which then passes the gate like any other. */
async function replay(turn: Turn): Promise<Halt | undefined> {
  const { driver, steered } = turn.at;
  if (driver !== 'routine' || steered) return modelsTurn(turn);
  const watcher = await PageWatcher.begin(turn.session, turn.signal);
  for (;;) {
    turn.signal.throwIfAborted();
    const progress = await proceed(turn, watcher);
    if (progress === 'decided') return undefined;
    if (progress === 'asks') return handOverJudgement(turn);
    if (progress === 'moved') continue;
    return 'halt' in progress ? progress.halt : handOverRepair(turn, progress.mismatch, progress.kept ?? turn.at.next);
  }
}

async function proceed(turn: Turn, watcher: PageWatcher): Promise<Progress | 'asks'> {
  const { pending, next, steps, plan, dry } = turn.at;
  if (turn.at.paging.latest?.outcome === 'denied') return { halt: stopAtDenial(turn) };
  // Whether a page asks before it is left depends on what the last row or run left in it.
  if (watcher.page.dialog?.kind === 'beforeunload')
    return decide(turn, turn.word(notice('routine_step_leave')), handleDialog.call({ accept: true }));
  if (pending) {
    const conclusion = await conclude(turn, watcher, pending);
    if (!('next' in conclusion)) return conclusion;
    moveTo(turn, conclusion.next, { isOtherWay: conclusion.isOtherWay });
    return conclusion.rest ? pause(turn, conclusion.rest) : 'moved';
  }
  if (next === START) {
    const { startUrl } = plan.procedure;
    // A page that has been open for a while would give old values.
    const isFresh = plan.row || steps.some(({ step }) => !isActionStep(step));
    return startUrl && (isFresh || !isAtPage(watcher.page.current.url, startUrl)) ? goToStart(turn) : moveTo(turn, 0);
  }
  const step = steps[next]?.step;
  const isSpared = step?.kind === 'ask' && step.optional && !turn.hasModel;
  if (!step || isSpared || (dry && endsDryRun(step, steps[next + 1]?.step))) {
    const answer = done.call({ text: answerOf(turn), success: true });
    return decide(turn, turn.word(notice('routine_step_finish')), answer);
  }
  // Saved now, the form would go back with its old values, and the site would say that all is well.
  if (turn.at.entries === 'lost') return { mismatch: { problem: 'lost' } };
  const unset = namesUsedBy(step).find((name) => !Object.hasOwn(turn.at.values, name));
  return unset === undefined ? take(turn, watcher, step) : { mismatch: { problem: 'unset', detail: unset } };
}

function take(turn: Turn, watcher: PageWatcher, step: Step): Promise<Progress> | Progress | 'asks' {
  switch (step.kind) {
    case 'act':
    case 'collect':
      return act(turn, watcher, step);
    case 'ask':
      if (step.waited && !turn.at.justWaited) return pause(turn, step.waited);
      return blockerOn(watcher.page, true) === 'outage' ? { halt: pauseFor('outage', turn) } : 'asks';
    case 'read':
      return read(turn, watcher, step);
    case 'compute':
      return compute(turn, watcher, step);
    case 'output':
      return output(turn, step);
    case 'if':
      return branch(turn, watcher, step);
    case 'each':
      return each(turn, watcher, step);
    case 'seek':
      return seek(turn, watcher, step);
  }
}
