import { done } from '../../actions/done';
import { extractContent } from '../../actions/extract-content';
import { type Notice, notice } from '../../notice';
import type { Driver, Halt } from '../../run/run';
import type { Session } from '../../run/session';
import { quote } from '../../text';
import { describeStep, type Wording } from '../describe-step';
import { type Blocker, blockerOn } from '../evidence';
import type { Position } from './position';

/** What a replay works with while it makes one decision. */
export interface Turn {
  session: Session;
  signal: AbortSignal;
  /** Follows the log, so it changes with each event that is recorded. */
  readonly at: Position;
  /** Takes the steps that the routine cannot. */
  model: Driver;
  /** Whether the user has set up an endpoint. */
  hasModel: boolean;
  word: Wording;
}

/** Why a step cannot be replayed. */
export type Mismatch =
  | { problem: 'missing' | 'ambiguous' | 'no_effect' | 'differs' | 'unconfirmed' }
  | { problem: 'failed' | 'refused'; detail: string };

const TOLD: Record<Mismatch['problem'], string> = {
  missing: 'its control is not on the page',
  ambiguous: 'several controls fit it equally',
  no_effect: 'it ran, but the page does not show what it showed before. Do not repeat it if it has worked',
  differs: 'it ran, but the page reacted differently',
  unconfirmed: 'it was cut off, and may have happened. Check the page before you repeat it',
  failed: 'its action failed',
  refused: 'it ran, and the page objected',
};
const STEPS_FORETOLD = 12;

export function nameOfStep({ at, word }: Turn): { number: number; step: string } {
  const number = Math.max(0, at.next) + 1;
  const step = at.plan.procedure.steps[number - 1];
  return { number, step: step ? describeStep(step, word, at.plan.values) : at.plan.name };
}

export function pauseFor(blocker: Blocker, turn: Turn): Halt {
  return { status: 'paused', reason: notice(`routine_paused_${blocker}`, { name: turn.at.plan.name }) };
}

export function expectsLogin({ at }: Turn): boolean {
  return at.plan.procedure.steps.slice(Math.max(0, at.next)).some(({ target }) => target?.inLogin);
}

function valuesNote({ plan }: Position): string {
  const values = Object.entries(plan.values).map(([name, value]) => `${name}=${quote(value, 200)}`);
  return values.length ? ` Use these values exactly, and no others in their place: ${values.join(', ')}.` : '';
}

/** The step no longer fits, so the model takes the rest of the run. `kept` steps stand as they are. */
export function handOverRepair(turn: Turn, mismatch: Mismatch, kept: number): Promise<Halt | undefined> | Halt {
  const { session, at, word } = turn;
  const named = nameOfStep(turn);
  const problem = word(
    notice(`routine_problem_${mismatch.problem}`, 'detail' in mismatch ? { detail: mismatch.detail } : {}),
  );
  const params = { ...named, problem };
  // Nobody watches a table, so a row is never talked through a refusal or a doubt.
  if (at.plan.row && mismatch.problem === 'unconfirmed')
    return { status: 'failed', reason: notice('routine_error_step', params) };
  const isRefusal = mismatch.problem === 'refused';
  if (at.plan.row?.proven && isRefusal) return { status: 'failed', reason: notice('routine_error_refused', params) };
  if (!turn.hasModel)
    return { status: 'failed', reason: notice(isRefusal ? 'routine_error_refused' : 'routine_error_no_model', params) };

  const { steps } = at.plan.procedure;
  const rest = steps
    .slice(named.number, named.number + STEPS_FORETOLD)
    .map((step) => quote(describeStep(step, word, at.plan.values), 200));
  const isRepair = mismatch.problem !== 'unconfirmed' && steps[at.next]?.action !== extractContent.name;
  session.log.record({ type: 'routine_handed_over', purpose: isRepair ? 'repair' : 'rest', kept });
  session.log.record({ type: 'user_told', notice: notice('routine_note_handed_over', params) });
  session.log.record({
    type: 'model_told',
    text: `A saved routine took the steps so far. Its step ${quote(named.step, 200)} no longer fits: ${TOLD[mismatch.problem]}. Finish the task from here, without redoing what is done.${rest.length ? ` It would have gone on with: ${rest.join(', ')}.` : ''}${valuesNote(at)}`,
  });
  return consult(turn);
}

/** The step depends on what the page says, so the model takes that one step. */
export function handOverJudgement(turn: Turn): Promise<Halt | undefined> | Halt {
  const { session, at } = turn;
  const named = nameOfStep(turn);
  if (!turn.hasModel) return { status: 'failed', reason: notice('routine_error_needs_model', named) };
  const { action } = at.plan.procedure.steps[at.next] ?? {};
  session.log.record({ type: 'routine_handed_over', purpose: 'judgement', kept: at.next });
  session.log.record({
    type: 'model_told',
    text:
      action === done.name
        ? 'A saved routine has taken all the steps of the task. Change nothing more: answer with done, from what the page says now.'
        : `A saved routine took the steps so far, and will take the rest. Its next step depends on what the page says now, so take only that one, with ${action}: ${quote(named.step, 200)}.`,
  });
  return consult(turn);
}

/** A step of the model, once it has the run. */
export async function modelsTurn(turn: Turn): Promise<Halt | undefined> {
  const { session, signal, at } = turn;
  if (at.driver === 'rest' || at.steered) return turn.model.decide(signal);
  const blocker = at.driver === 'repair' ? blockerOn(await session.observe(signal), expectsLogin(turn)) : undefined;
  return blocker ? pauseFor(blocker, turn) : consult(turn);
}

async function consult(turn: Turn): Promise<Halt | undefined> {
  const { model, signal, at } = turn;
  // Whatever the model plans beyond its one step is the routine's to do, and would otherwise happen twice.
  const halt = await model.decide(
    signal,
    at.driver === 'judgement' ? at.plan.procedure.steps[at.next]?.action : undefined,
  );
  return halt && 'reason' in halt && halt.reason ? { ...halt, reason: namingStep(halt.reason, turn) } : halt;
}

function namingStep(reason: Notice, turn: Turn): Notice {
  return notice('routine_error_model_failed', { ...nameOfStep(turn), detail: turn.word(reason) });
}
