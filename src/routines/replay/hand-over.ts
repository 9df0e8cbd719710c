import { askModel } from '../../agent/ask-model';
import { beginStep } from '../../agent/observe';
import type { Model } from '../../llm/model';
import { type Notice, notice } from '../../notice';
import { ok } from '../../result';
import type { Halt, Run } from '../../run/session';
import { quote } from '../../text';
import { describeStep, type Wording } from '../describe-step';
import { type Obstacle, obstacleOn } from './page-signs';
import type { Position } from './position';

/** One turn of a replay's planner. */
export interface Turn {
  run: Run;
  signal: AbortSignal;
  at: Position;
  /** The run's tabs in the order that they joined it. */
  tabs: number[];
  word: Wording;
}

/** Why a step cannot be replayed. */
export type Misfit =
  | { problem: 'missing' | 'ambiguous' | 'no_effect' | 'differs' | 'unconfirmed' }
  | { problem: 'failed' | 'refused'; detail: string };

const TOLD: Record<Misfit['problem'], string> = {
  missing: 'its control is not on the page',
  ambiguous: 'several controls fit it equally',
  no_effect: 'it ran, but the page does not show what it showed before. Do not repeat it if it has worked',
  differs: 'it ran, but the page reacted differently',
  unconfirmed: 'it was cut off, and may have happened. Check the page before you repeat it',
  failed: 'its action failed',
  refused: 'it ran, and the page objected',
};
const STEPS_FORETOLD = 12;

export function hasModel(run: Run): boolean {
  const { baseUrl, model } = run.settings();
  return Boolean(baseUrl.trim() && model.trim());
}

export function nameOfStep({ at, word }: Turn): { number: number; step: string } {
  const number = Math.max(0, at.next) + 1;
  const step = at.plan.procedure.steps[number - 1];
  return { number, step: step ? describeStep(step, word, at.plan.values) : at.plan.name };
}

export function pauseFor(obstacle: Obstacle, turn: Turn): Halt {
  return { status: 'paused', reason: notice(`routine_paused_${obstacle}`, { name: turn.at.plan.name }) };
}

export function expectsLogin({ at }: Turn): boolean {
  return at.plan.procedure.steps.slice(Math.max(0, at.next)).some(({ target }) => target?.inLogin);
}

function valuesNote({ plan }: Position): string {
  const values = Object.entries(plan.values).map(([name, value]) => `${name}=${quote(value, 200)}`);
  return values.length ? ` Use these values exactly, and no others in their place: ${values.join(', ')}.` : '';
}

/** The step no longer fits, so the model takes the rest of the run. `kept` steps stand as they are. */
export function handOverRepair(turn: Turn, misfit: Misfit, kept: number): Promise<Halt | undefined> | Halt {
  const { run, at, word } = turn;
  const named = nameOfStep(turn);
  const problem = word(
    notice(`routine_problem_${misfit.problem}`, 'detail' in misfit ? { detail: misfit.detail } : {}),
  );
  const params = { ...named, problem };
  // Nobody watches a table, so a row is never talked through a refusal or a doubt.
  if (at.plan.row && misfit.problem === 'unconfirmed')
    return { status: 'failed', reason: notice('routine_error_step', params) };
  const isRefusal = misfit.problem === 'refused';
  if (at.plan.row?.proven && isRefusal) return { status: 'failed', reason: notice('routine_error_refused', params) };
  if (!hasModel(run))
    return { status: 'failed', reason: notice(isRefusal ? 'routine_error_refused' : 'routine_error_no_model', params) };

  const { steps } = at.plan.procedure;
  const rest = steps
    .slice(named.number, named.number + STEPS_FORETOLD)
    .map((step) => quote(describeStep(step, word, at.plan.values), 200));
  const isRepair = misfit.problem !== 'unconfirmed' && steps[at.next]?.action !== 'extract_content';
  run.log.record({ type: 'routine_handed_over', purpose: isRepair ? 'repair' : 'rest', kept });
  run.log.record({ type: 'user_told', notice: notice('routine_note_handed_over', params) });
  run.log.record({
    type: 'model_told',
    text: `A saved routine took the steps so far. Its step ${quote(named.step, 200)} no longer fits: ${TOLD[misfit.problem]}. Finish the task from here, without redoing what is done.${rest.length ? ` It would have gone on with: ${rest.join(', ')}.` : ''}${valuesNote(at)}`,
  });
  return consult(turn);
}

/** The step depends on what the page says, so the model takes that one step. */
export function handOverJudgement(turn: Turn): Promise<Halt | undefined> | Halt {
  const { run, at } = turn;
  const named = nameOfStep(turn);
  if (!hasModel(run)) return { status: 'failed', reason: notice('routine_error_needs_model', named) };
  const { action } = at.plan.procedure.steps[at.next] ?? {};
  run.log.record({ type: 'routine_handed_over', purpose: 'judgement', kept: at.next });
  run.log.record({
    type: 'model_told',
    text:
      action === 'done'
        ? 'A saved routine has taken all the steps of the task. Change nothing more: answer with done, from what the page says now.'
        : `A saved routine took the steps so far, and will take the rest. Its next step depends on what the page says now, so take only that one, with ${action}: ${quote(named.step, 200)}.`,
  });
  return consult({ ...turn, at: { ...at, driver: 'judgement' } });
}

/** A step of the model, once it has the run. */
export async function modelsTurn(turn: Turn): Promise<Halt | undefined> {
  const { run, signal, at } = turn;
  if (at.driver === 'rest' || at.steered) return askModel(run, signal);
  const obstacle = at.driver === 'repair' ? obstacleOn(await beginStep(run, signal), expectsLogin(turn)) : undefined;
  return obstacle ? pauseFor(obstacle, turn) : consult(turn);
}

async function consult(turn: Turn): Promise<Halt | undefined> {
  const { run, signal, at } = turn;
  const only = at.driver === 'judgement' ? at.plan.procedure.steps[at.next]?.action : undefined;
  const halt = await askModel(only ? { ...run, model: () => stoppingAfter(only, run.model()) } : run, signal);
  return halt && 'reason' in halt && halt.reason ? { ...halt, reason: namingStep(halt.reason, turn) } : halt;
}

function namingStep(reason: Notice, turn: Turn): Notice {
  return notice('routine_error_model_failed', { ...nameOfStep(turn), detail: turn.word(reason) });
}

/** Whatever the model plans beyond its one step is the routine's to do, and would otherwise happen twice. */
function stoppingAfter(action: string, model: Model): Model {
  const decide: Model['decide'] = async (...request) => {
    const reply = await model.decide(...request);
    if (!reply.ok) return reply;
    const last = reply.value.action.findIndex((item) => action in item);
    return last < 0 ? reply : ok({ ...reply.value, action: reply.value.action.slice(0, last + 1) });
  };
  return { decide, complete: (...request) => model.complete(...request), dialect: () => model.dialect() };
}
