import { isCallOf } from '../../actions/action';
import { askUser } from '../../actions/ask-user';
import { clickElement } from '../../actions/click-element';
import { wait } from '../../actions/wait';
import type { EventOf, RunEvent } from '../../run/events';
import { type Projection, project } from '../../run/log';
import type { RunState } from '../../run/state';
import { z } from '../../zod';
import { isRepeatable } from '../controls';
import { procedureSchema, ROUTINE_FORMAT, valuesSchema } from '../routine';

/** All that a replay needs, copied into its run: editing or deleting the routine does not disturb it. */
const planSchema = z.object({
  format: z.literal(ROUTINE_FORMAT),
  name: z.string(),
  revision: z.number(),
  procedure: procedureSchema,
  values: valuesSchema,
  /** The reasons to ask that the user has waived, each for one step. */
  allowed: z.array(z.object({ key: z.string(), code: z.string() })),
  /** A row of a table starts on a fresh page. After a row has worked, what the site refuses is the row's fault. */
  row: z.object({ proven: z.boolean() }).optional(),
});
export type Plan = z.infer<typeof planSchema>;

/** The step that goes to the start page. */
export const START = -1;
const MOST_NOTICES = 3;

/** A step that has been tried, and whose effect is not confirmed yet. */
export interface PendingStep {
  step: number;
  url: string;
  fingerprint: string;
  before: { sign: boolean; complaints: string[] };
  result?: EventOf<'action_finished'>;
}

/** Where a replay stands. It follows from the run's events alone, so a new worker goes on where the last one died. */
export interface Position {
  plan: Plan;
  next: number;
  pending?: PendingStep;
  /** How often the action of a step has failed, by step. */
  failures: Record<number, number>;
  /** The index of the control that was pressed last. */
  pressed?: number;
  /** Absent if the model made the latest decision. */
  replayed?: EventOf<'decided'>['replayed'];
  /** The latest decision was to wait, and the run has not been paused since. */
  justWaited?: boolean;
  loadedStart: boolean;
  /** How many more notices the replay may close. */
  noticesLeft: number;
  /** Actions that have, or may have, changed something on the site. */
  commits: number;
  driver: 'routine' | EventOf<'routine_handed_over'>['purpose'];
  /** The user has spoken, so the routine's steps may not be what they want any more. */
  steered: boolean;
  repair?: { seq: number; kept: number };
  /** Something other than the model had a hand in the run, so it shows no repair to keep. */
  disturbed: boolean;
}

/** Undefined for a run that replays nothing. */
export const replayPosition: Projection<Position | undefined> = {
  initial: undefined,
  apply(before, event, run) {
    if (event.type === 'routine_started' && event.plan) return startOf(planSchema.parse(event.plan));
    if (!before) return undefined;
    const at = { ...before };
    apply(at, event, run);
    return at;
  },
};

export function positionOf(events: RunEvent[]): Position | undefined {
  return project(replayPosition, events);
}

function startOf(plan: Plan): Position {
  return {
    plan,
    next: START,
    failures: {},
    loadedStart: false,
    noticesLeft: MOST_NOTICES,
    commits: 0,
    driver: 'routine',
    steered: false,
    disturbed: false,
  };
}

function mayHaveHappened({ outcome }: EventOf<'action_finished'>): boolean {
  return outcome === 'ok' || outcome === 'unknown';
}

function afterOwnAction(at: Position, event: EventOf<'action_finished'>): void {
  if (!at.pending) return;
  const { step } = at.pending;
  at.pending = { ...at.pending, result: event };
  if (event.outcome === 'failed') at.failures = { ...at.failures, [step]: (at.failures[step] ?? 0) + 1 };
  if (!mayHaveHappened(event)) return;
  if (step === START) at.loadedStart = true;
  if (at.plan.procedure.steps[step]?.commits) at.commits++;
  at.pressed = isCallOf(clickElement, event.call) && event.outcome === 'ok' ? event.target?.index : undefined;
}

/** The replay's waits and closings of notices are no steps of the routine. */
function afterExtraAction(at: Position, { call, outcome }: EventOf<'action_finished'>): void {
  if (isCallOf(clickElement, call)) at.noticesLeft = outcome === 'denied' ? 0 : at.noticesLeft - 1;
}

function afterOtherAction(at: Position, event: EventOf<'action_finished'>): void {
  if (mayHaveHappened(event) && !isRepeatable(event)) at.commits++;
  if (isCallOf(askUser, event.call)) at.disturbed = true;
  const judged = at.driver === 'judgement' ? at.plan.procedure.steps[at.next] : undefined;
  if (judged?.action === event.call.name && event.outcome === 'ok' && !event.partial)
    Object.assign(at, { driver: 'routine', next: at.next + 1 });
}

function apply(at: Position, event: RunEvent, run: RunState): void {
  switch (event.type) {
    case 'decided': {
      at.replayed = event.replayed;
      at.justWaited = isCallOf(wait, event.actions.at(-1));
      const { step, before = { sign: false, complaints: [] } } = event.replayed ?? {};
      if (step !== undefined) at.pending = { step, before, url: run.summary.url, fingerprint: run.pageFingerprint };
      break;
    }
    case 'action_finished':
      if (!at.replayed) afterOtherAction(at, event);
      else if (at.replayed.step === undefined) afterExtraAction(at, event);
      else afterOwnAction(at, event);
      break;
    case 'routine_moved':
      Object.assign(at, { next: event.step, pending: undefined });
      break;
    case 'routine_handed_over':
      Object.assign(at, { driver: event.purpose, pending: undefined });
      if (event.purpose === 'repair') at.repair = { seq: event.seq, kept: event.kept };
      break;
    case 'user_message':
      at.steered = at.disturbed = true;
      break;
    case 'status_changed':
      afterStatus(at, event);
      break;
  }
}

function afterStatus(at: Position, { status, reason }: EventOf<'status_changed'>): void {
  if (status === 'running') return;
  at.failures = {};
  at.justWaited = false;
  if (status === 'done') at.driver = 'rest';
  if (at.pending?.result?.outcome === 'denied') at.pending = undefined;
  // After a login or a restart the page has lost what was entered.
  const isPageLost =
    status === 'interrupted' || reason?.code.startsWith('routine_paused_') || reason?.code === 'error_tab_closed';
  if (isPageLost && at.driver === 'routine' && !at.commits)
    Object.assign(at, { next: START, pending: undefined, loadedStart: false });
  else if (isPageLost || (status === 'paused' && at.driver !== 'routine')) at.disturbed = true;
}
