import type { ActionCall } from '../../actions/action';
import { clickElement } from '../../actions/click-element';
import { done } from '../../actions/done';
import { goToUrl } from '../../actions/go-to-url';
import { actionNamed, gestureOf } from '../../actions/registry';
import { wait } from '../../actions/wait';
import { notice } from '../../notice';
import type { EventOf } from '../../run/events';
import type { Driver, Halt } from '../../run/run';
import type { Session } from '../../run/session';
import { hostOf, isAtPage } from '../../url';
import { describeStep, type Wording } from '../describe-step';
import { blockerOn, complaintsIn, showsAnyMarker } from '../evidence';
import { type Step, stepTextOf } from '../routine';
import { fillSql } from '../sql-literals';
import { fill, showsTemplate } from '../template';
import { conclude } from './conclude';
import { type Finding, findTargets } from './find-targets';
import { handOverJudgement, handOverRepair, modelsTurn, pauseFor, type Turn } from './hand-over';
import { PageWatcher } from './page-watcher';
import { type Position, replayPosition, START } from './position';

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
  const { driver, steered, pending } = turn.at;
  if (driver !== 'routine' || steered) return modelsTurn(turn);
  const watcher = await PageWatcher.begin(turn.session, turn.signal);
  if (pending) {
    const conclusion = await conclude(turn, watcher, pending);
    if ('halt' in conclusion) return conclusion.halt;
    if ('mismatch' in conclusion) return handOverRepair(turn, conclusion.mismatch, conclusion.kept);
    moveTo(turn, conclusion.next);
    if (conclusion.rest) return pause(turn, conclusion.rest);
  }
  const { procedure, row } = turn.at.plan;
  if (turn.at.next === START) {
    if (procedure.startUrl && (row || !isAtPage(watcher.page.current.url, procedure.startUrl))) return goToStart(turn);
    moveTo(turn, 0);
  }
  for (; ; moveTo(turn, turn.at.next + 1)) {
    const step = procedure.steps[turn.at.next];
    if (!step || (step.judged && step.optional && !turn.hasModel)) return finish(turn);
    if (step.judged) return judge(turn, watcher, step);
    const finding = await findTargets(turn, watcher, step);
    if (finding.kind === 'stale_start') return goToStart(turn);
    if (finding.kind === 'notice') return closeNotice(turn, finding.closer.index);
    if (finding.kind === 'blocker') return pauseFor(finding.blocker, turn);
    if (finding.kind === 'mismatch') return handOverRepair(turn, finding, turn.at.next);
    const isNeeded = finding.kind === 'found' && (step.checks === undefined || finding.target?.checked !== step.checks);
    if (isNeeded) return take(turn, watcher, step, finding);
  }
}

function moveTo({ session }: Turn, step: number): void {
  session.log.record({ type: 'routine_moved', step });
}

function decide(
  { session }: Turn,
  goal: string,
  call: ActionCall,
  replayed: EventOf<'decided'>['replayed'] = {},
): undefined {
  session.log.record({
    type: 'decided',
    thoughts: { evaluation: '', memory: '', nextGoal: goal },
    actions: [call],
    replayed,
  });
}

function goToStart(turn: Turn): undefined {
  const call = goToUrl.call({ url: turn.at.plan.procedure.startUrl });
  return decide(turn, turn.word(notice('routine_step_start')), call, { step: START });
}

function pause(turn: Turn, seconds: number): undefined {
  return decide(turn, turn.word(notice('routine_step_wait')), wait.call({ seconds }));
}

function closeNotice(turn: Turn, index: number): undefined {
  return decide(turn, turn.word(notice('routine_step_notice')), clickElement.call({ index }));
}

/** The answer says only what this run has checked. The recorded one is never shown again. */
function finish(turn: Turn): undefined {
  const text = turn.word(notice('routine_finished', { name: turn.at.plan.name }));
  return decide(turn, turn.word(notice('routine_step_finish')), done.call({ text, success: true }));
}

async function judge(turn: Turn, watcher: PageWatcher, step: Step): Promise<Halt | undefined> {
  if (step.waited && !turn.at.justWaited) return pause(turn, step.waited);
  const blocker = blockerOn(watcher.page, true);
  return blocker === 'outage' ? pauseFor(blocker, turn) : handOverJudgement(turn);
}

function take(
  turn: Turn,
  { page, content }: PageWatcher,
  step: Step,
  { target, onto }: Extract<Finding, { kind: 'found' }>,
): undefined {
  const { plan, next } = turn.at;
  const { values } = plan;
  const { param: textParam, is } = stepTextOf(step.action) ?? {};
  const params = {
    ...(target && { [actionNamed(step.action)?.step?.targetParam ?? 'index']: target.index }),
    ...(onto && { to_index: onto.index }),
    ...(step.tab !== undefined && { page_id: turn.session.log.state.tabOrder[step.tab] ?? -1 }),
    ...(textParam && step.text && { [textParam]: (is === 'sql' ? fillSql : fill)(step.text, values) }),
  };
  // What the user allowed was this step on this site, and the answer to this question.
  const asked = gestureOf(step.action) === 'dialog' ? plan.procedure.steps[next - 1]?.expects.dialog : undefined;
  const isAsAllowed = asked
    ? showsTemplate(page.dialog?.message ?? '', asked, values)
    : !target || hostOf(target.frameUrl) === step.target?.site;
  const allowed = isAsAllowed ? plan.allowed.filter(({ key }) => key === step.id).map(({ code }) => code) : [];
  const before = {
    sign: showsAnyMarker(content.texts, step.expects.signs ?? [], values),
    complaints: complaintsIn(content, undefined, values),
  };
  const call = { name: step.action, params: { ...step.params, ...params } };
  return decide(turn, describeStep(step, turn.word, values), call, {
    step: next,
    allowed,
    before,
    learnt: step.learnt,
  });
}
