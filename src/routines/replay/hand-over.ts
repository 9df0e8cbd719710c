import { done } from '../../actions/done';
import { extractContent } from '../../actions/extract-content';
import { type Notice, notice } from '../../notice';
import type { Halt } from '../../run/run';
import { quote } from '../../text';
import { describeStep } from '../describe-step';
import { blockerOn } from '../evidence';
import { actionStepAt, type Position, rowsOf } from './position';
import { expectsLogin, type Mismatch, nameOfStep, pauseFor, type Turn } from './turn';

const TOLD: Record<Mismatch['problem'], string> = {
  missing: 'its control is not on the page',
  ambiguous: 'several controls or values fit it equally',
  unread: 'the page does not show what it reads',
  more_pages: 'the list has more pages than it can read',
  unparsed: 'a value is not of the expected kind',
  expression: 'its expression failed',
  no_effect: 'it ran, but the page does not show what it showed before. Do not repeat it if it has worked',
  doubtful: 'it ran, but the page says something new. Do not repeat it if it has worked',
  differs: 'it ran, but the page reacted differently',
  unconfirmed: 'it was cut off, and may have happened. Check the page before you repeat it',
  failed: 'its action failed',
  unset: 'a value that it needs is not known',
  lost: 'the page was loaded anew, and may have lost what was entered since the last save',
  no_option: 'the list lacks the option',
  refused: 'it ran, and the page objected',
};
/** A value is at fault, which a model could only guess at. */
const ENDS_THE_RUN: Mismatch['problem'][] = ['unparsed', 'expression', 'unset', 'no_option'];
const STEPS_FORETOLD = 12;
const ROWS_FORETOLD = 50;

function valuesNote({ plan, values, loops }: Position): string {
  const spelled = (names: string[]): string =>
    names.map((name) => `${name}=${quote(values[name] ?? '', 200)}`).join(', ');
  const { keptInputs = [] } = plan;
  const inputs = Object.keys(plan.values).filter((name) => !keptInputs.includes(name));
  const loop = Object.values(loops).at(-1);
  const rows = loop?.begun ? rowsOf(loop).map(({ cells }) => quote(cells[0] ?? '', 100)) : [];
  const finished = rows.slice(0, (loop?.begun ?? 0) - 1).slice(-ROWS_FORETOLD);
  return [
    inputs.length ? ` Use these values exactly, and no others in their place: ${spelled(inputs)}.` : '',
    keptInputs.length ? ` Leave the fields for these as they are: ${keptInputs.join(', ')}.` : '',
    finished.length ? ` These rows are done: ${finished.join(', ')}.` : '',
    loop?.begun ? ` It is at the row ${rows[loop.begun - 1]}.` : '',
  ].join('');
}

/** Why the run ends here, if the model is not to go on. */
function endingOf({ at, hasModel }: Turn, mismatch: Mismatch): Notice['code'] | undefined {
  const { problem } = mismatch;
  // A model that is sent to get past a refusal may change the user's values to do it.
  if (problem === 'refused')
    return hasModel && mismatch.formChanged && !at.plan.row?.proven ? undefined : 'routine_error_refused';
  // A table runs unattended, so a row whose step is in doubt ends here and is not handed to the model.
  const isInDoubt = problem === 'unconfirmed' || problem === 'doubtful' || (problem === 'no_effect' && at.commits > 0);
  if (at.dry || ENDS_THE_RUN.includes(problem) || (at.plan.row && isInDoubt)) return 'routine_error_step';
  if (hasModel) return undefined;
  return at.commits > 0 && isInDoubt ? 'routine_error_unknown' : 'routine_error_no_model';
}

/** The step no longer fits, so the model takes the rest of the run. `kept` steps stand as they are. */
export function handOverRepair(turn: Turn, mismatch: Mismatch, kept: number): Promise<Halt | undefined> | Halt {
  const { session, at, word } = turn;
  const named = nameOfStep(turn);
  const problem = word(
    notice(`routine_problem_${mismatch.problem}`, 'detail' in mismatch ? { detail: mismatch.detail } : {}),
  );
  const params = { ...named, problem };
  const ending = endingOf(turn, mismatch);
  if (ending) return { status: 'failed', reason: notice(ending, params) };

  const rest = at.steps
    .slice(named.number, named.number + STEPS_FORETOLD)
    .map(({ step }) => quote(describeStep(step, word, at.plan.values), 200));
  const isRepair = mismatch.problem !== 'unconfirmed' && actionStepAt(at, at.next)?.action !== extractContent.name;
  session.log.record({ type: 'routine_handed_over', purpose: isRepair ? 'repair' : 'rest', kept });
  session.log.record({ type: 'user_told', notice: notice('routine_note_handed_over', params) });
  session.log.record({
    type: 'model_told',
    text: `A saved routine took the steps so far. Its step ${quote(named.step, 200)} no longer fits: ${TOLD[mismatch.problem]}. Finish the task from here, without redoing what is done.${rest.length ? ` It would have gone on with: ${rest.join(', ')}.` : ''}${valuesNote(at)}`,
  });
  return consult(turn);
}

/** The step depends on what the page says, so the model takes that one step, or all the rest if the step says so. */
export function handOverJudgement(turn: Turn): Promise<Halt | undefined> | Halt {
  const { session, at } = turn;
  const named = nameOfStep(turn);
  if (!turn.hasModel) return { status: 'failed', reason: notice('routine_error_needs_model', named) };
  const { action, rest } = actionStepAt(at, at.next) ?? {};
  session.log.record({ type: 'routine_handed_over', purpose: rest ? 'rest' : 'judgement', kept: at.next });
  const text = rest
    ? `A saved routine took the steps so far, and has none for this case. Finish the task from here.${valuesNote(at)}`
    : action === done.name
      ? 'A saved routine has taken all the steps of the task. Change nothing more: answer with done, from what the page says now.'
      : `A saved routine took the steps so far, and will take the rest. Its next step depends on what the page says now, so take only that one, with ${action}: ${quote(named.step, 200)}.${valuesNote(at)}`;
  session.log.record({ type: 'model_told', text });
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
  const halt = await model.decide(signal, at.driver === 'judgement' ? actionStepAt(at, at.next)?.action : undefined);
  return halt && 'reason' in halt && halt.reason ? { ...halt, reason: namingStep(halt.reason, turn) } : halt;
}

function namingStep(reason: Notice, turn: Turn): Notice {
  return notice('routine_error_model_failed', { ...nameOfStep(turn), detail: turn.word(reason) });
}
