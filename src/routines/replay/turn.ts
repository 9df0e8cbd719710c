import type { ActionCall } from '../../actions/action';
import { type Notice, notice } from '../../notice';
import type { EventOf } from '../../run/events';
import type { Driver, Halt } from '../../run/run';
import type { Session } from '../../run/session';
import { describeStep, type Wording } from '../describe-step';
import type { Blocker } from '../evidence';
import { isActionStep } from '../procedure';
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
  | { problem: 'missing' | 'ambiguous' | 'no_effect' | 'differs' | 'unconfirmed' | 'unread' | 'more_pages' | 'lost' }
  | { problem: 'failed' | 'unset' | 'no_option' | 'doubtful' | 'unparsed' | 'expression'; detail: string }
  /** `formChanged`: the form has fields that the routine does not know, so the values may not be at fault. */
  | { problem: 'refused'; detail: string; formChanged?: boolean };

/** How a turn at a step ends. `moved`: the replay is at another step, and the turn goes on. */
export type Progress = 'moved' | 'decided' | { mismatch: Mismatch; kept?: number } | { halt: Halt };

export function moveTo(
  { session }: Turn,
  step: number,
  how: Pick<EventOf<'routine_moved'>, 'row' | 'isOtherWay'> = {},
): 'moved' {
  session.log.record({ type: 'routine_moved', step, ...how });
  return 'moved';
}

export function decide(
  { session }: Turn,
  goal: string,
  call: ActionCall,
  replayed: EventOf<'decided'>['replayed'] = {},
): 'decided' {
  const thoughts = { evaluation: '', memory: '', nextGoal: goal };
  session.log.record({ type: 'decided', thoughts, actions: [call], replayed });
  return 'decided';
}

/** Shows the user a notice, except inside a loop, where it would come again for every row. */
export function tell({ session, at }: Turn, told: Notice): void {
  if (Object.keys(at.loops).length === 0) session.log.record({ type: 'user_told', notice: told });
}

export function nameOfStep({ at, word }: Turn): { number: number; step: string } {
  const number = Math.max(0, at.next) + 1;
  const step = at.steps[number - 1]?.step;
  return { number, step: step ? describeStep(step, word, at.values) : at.plan.name };
}

export function pauseFor(blocker: Blocker, turn: Turn): Halt {
  return { status: 'paused', reason: notice(`routine_paused_${blocker}`, { name: turn.at.plan.name }) };
}

export function stopAtDenial(turn: Turn): Halt {
  return { status: 'stopped', reason: notice('routine_stopped_denied', nameOfStep(turn)) };
}

export function expectsLogin({ at }: Turn): boolean {
  return at.steps.slice(Math.max(0, at.next)).some(({ step }) => isActionStep(step) && step.target?.inLogin);
}
