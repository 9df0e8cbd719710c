import type { ActionCall } from '../../actions/call';
import { notice } from '../../notice';
import type { EventOf } from '../../run/events';
import type { Halt } from '../../run/session';
import { shownLines } from '../../text/words';
import { hostOf } from '../../url';
import { describeStep } from '../describe-step';
import { type Step, TEXT_PARAMS } from '../routine';
import { fill, showsTemplate } from '../template';
import { conclude } from './conclude';
import { type Finding, findTargets } from './find-targets';
import { handOverJudgement, handOverRepair, hasModel, modelsTurn, pauseFor, type Turn } from './hand-over';
import { Lookout } from './lookout';
import { complaintsIn, isAt, obstacleOn, showsAnySign } from './page-signs';
import { START } from './position';

/** Records the next decision of a replay. Each decision is one action, which then passes the gate like any other. */
export async function planReplay(turn: Turn): Promise<Halt | undefined> {
  const { run, signal, at } = turn;
  if (at.driver !== 'routine' || at.steered) return modelsTurn(turn);
  const lookout = await Lookout.begin(run, signal);
  if (at.attempt) {
    const conclusion = await conclude(turn, lookout, at.attempt);
    if ('halt' in conclusion) return conclusion.halt;
    if ('misfit' in conclusion) return handOverRepair(turn, conclusion.misfit, conclusion.kept);
    moveTo(turn, conclusion.next);
    if (conclusion.rest)
      return decide(turn, turn.word(notice('routine_step_wait')), {
        name: 'wait',
        params: { seconds: conclusion.rest },
      });
  }
  const { procedure, row } = at.plan;
  if (at.next === START) {
    if (procedure.startUrl && (row || !isAt(lookout.page.current.url, procedure.startUrl))) return goToStart(turn);
    moveTo(turn, 0);
  }
  for (; ; moveTo(turn, at.next + 1)) {
    const step = procedure.steps[at.next];
    if (!step || (step.judged && step.optional && !hasModel(run))) return finish(turn);
    if (step.judged) return judge(turn, lookout, step);
    const finding = await findTargets(turn, lookout, step);
    if (finding.kind === 'stale_start') return goToStart(turn);
    if (finding.kind === 'notice') return closeNotice(turn, finding.closer.index);
    if (finding.kind === 'obstacle') return pauseFor(finding.obstacle, turn);
    if (finding.kind === 'misfit') return handOverRepair(turn, finding, at.next);
    const isNeeded = finding.kind === 'found' && (step.checks === undefined || finding.target?.checked !== step.checks);
    if (isNeeded) return take(turn, lookout, step, finding);
  }
}

function moveTo({ run, at }: Turn, step: number): void {
  run.log.record({ type: 'routine_moved', step });
  Object.assign(at, { next: step, attempt: undefined });
}

function decide(
  { run }: Turn,
  goal: string,
  call: ActionCall,
  replayed: EventOf<'decided'>['replayed'] = {},
): undefined {
  run.log.record({
    type: 'decided',
    thoughts: { evaluation: '', memory: '', nextGoal: goal },
    actions: [call],
    replayed,
  });
}

function goToStart(turn: Turn): undefined {
  const call = { name: 'go_to_url', params: { url: turn.at.plan.procedure.startUrl } };
  return decide(turn, turn.word(notice('routine_step_start')), call, { step: START });
}

function closeNotice(turn: Turn, index: number): undefined {
  return decide(turn, turn.word(notice('routine_step_notice')), { name: 'click_element', params: { index } });
}

/** The answer says only what this run has checked. The recorded one is never shown again. */
function finish(turn: Turn): undefined {
  const text = turn.word(notice('routine_finished', { name: turn.at.plan.name }));
  return decide(turn, turn.word(notice('routine_step_finish')), { name: 'done', params: { text, success: true } });
}

async function judge(turn: Turn, lookout: Lookout, step: Step): Promise<Halt | undefined> {
  const waits = (step.waited ?? 0) > 0 && !turn.run.log.state.history.entries.at(-1)?.text.startsWith('- wait');
  if (waits)
    return decide(turn, turn.word(notice('routine_step_wait')), { name: 'wait', params: { seconds: step.waited } });
  const obstacle = obstacleOn(lookout.page, true);
  return obstacle === 'outage' ? pauseFor(obstacle, turn) : handOverJudgement(turn);
}

function take(
  turn: Turn,
  { page }: Lookout,
  step: Step,
  { target, onto }: Extract<Finding, { kind: 'found' }>,
): undefined {
  const { plan, next } = turn.at;
  const { values } = plan;
  const textParam = TEXT_PARAMS[step.action];
  const params = {
    ...(target && { index: target.index }),
    ...(onto && { to_index: onto.index }),
    ...(step.tab !== undefined && { page_id: turn.tabs[step.tab] ?? -1 }),
    ...(textParam && step.text && { [textParam]: fill(step.text, values) }),
  };
  // What the user allowed was this step on this site, and the answer to this question.
  const asked = step.action === 'handle_dialog' ? plan.procedure.steps[next - 1]?.expects.dialog : undefined;
  const isAsAllowed = asked
    ? showsTemplate(page.dialog?.message ?? '', asked, values)
    : !target || hostOf(target.frameUrl) === step.target?.site;
  const allowed = isAsAllowed ? plan.allowed.filter(({ key }) => key === step.id).map(({ code }) => code) : [];
  const before = {
    sign: showsAnySign(shownLines(page.text), step.expects.signs ?? [], values),
    complaints: complaintsIn(page.text, undefined, values),
  };
  const call = { name: step.action, params: { ...step.params, ...params } };
  return decide(turn, describeStep(step, turn.word, values), call, { step: next, allowed, before });
}
