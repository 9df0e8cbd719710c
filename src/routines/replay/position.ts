import type { EventOf, RunEvent } from '../../run/events';
import { z } from '../../zod';
import { isRepeatable } from '../controls';
import { procedureSchema, ROUTINE_FORMAT, valuesSchema } from '../routine';

/** All that a replay needs, copied into its run: editing or deleting the routine does not disturb it. */
export const planSchema = z.object({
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
export interface Attempt {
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
  attempt?: Attempt;
  /** How often the action of a step has failed, by step. */
  failures: Record<number, number>;
  /** The index of the control that was pressed last. */
  pressed?: number;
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
export function positionOf(events: RunEvent[]): Position | undefined {
  const stored = events.find((event) => event.type === 'routine_started')?.plan;
  if (!stored) return undefined;
  const at: Position = {
    plan: planSchema.parse(stored),
    next: START,
    failures: {},
    loadedStart: false,
    noticesLeft: MOST_NOTICES,
    commits: 0,
    driver: 'routine',
    steered: false,
    disturbed: false,
  };
  let page = { url: '', fingerprint: '' };
  let replayed: EventOf<'decided'>['replayed'];
  for (const event of events) {
    if (event.type === 'step_started') page = { url: event.page.url, fingerprint: event.fingerprint };
    if (event.type === 'decided') {
      ({ replayed } = event);
      const { step, before = { sign: false, complaints: [] } } = replayed ?? {};
      if (step !== undefined) at.attempt = { step, before, ...page };
    }
    if (event.type !== 'action_finished') apply(at, event);
    else if (!replayed) afterOtherAction(at, event);
    else if (replayed.step === undefined) afterAside(at, event);
    else afterOwnAction(at, event);
  }
  return at;
}

function mayHaveHappened({ outcome }: EventOf<'action_finished'>): boolean {
  return outcome === 'ok' || outcome === 'unknown';
}

function afterOwnAction(at: Position, event: EventOf<'action_finished'>): void {
  if (!at.attempt) return;
  const { step } = at.attempt;
  at.attempt.result = event;
  if (event.outcome === 'failed') at.failures[step] = (at.failures[step] ?? 0) + 1;
  if (!mayHaveHappened(event)) return;
  if (step === START) at.loadedStart = true;
  if (at.plan.procedure.steps[step]?.commits) at.commits++;
  at.pressed = event.call.name === 'click_element' && event.outcome === 'ok' ? event.target?.index : undefined;
}

/** The replay's waits and closings of notices are no steps of the routine. */
function afterAside(at: Position, { call, outcome }: EventOf<'action_finished'>): void {
  if (call.name === 'click_element') at.noticesLeft = outcome === 'denied' ? 0 : at.noticesLeft - 1;
}

function afterOtherAction(at: Position, event: EventOf<'action_finished'>): void {
  if (mayHaveHappened(event) && !isRepeatable(event)) at.commits++;
  if (event.call.name === 'ask_user') at.disturbed = true;
  const judged = at.driver === 'judgement' ? at.plan.procedure.steps[at.next] : undefined;
  if (judged?.action === event.call.name && event.outcome === 'ok')
    Object.assign(at, { driver: 'routine', next: at.next + 1 });
}

function apply(at: Position, event: RunEvent): void {
  switch (event.type) {
    case 'routine_moved':
      Object.assign(at, { next: event.step, attempt: undefined });
      break;
    case 'routine_handed_over':
      Object.assign(at, { driver: event.purpose, attempt: undefined });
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
  if (status === 'done') at.driver = 'rest';
  if (at.attempt?.result?.outcome === 'denied') at.attempt = undefined;
  // After a login or a restart the page has lost what was entered.
  const isPageLost =
    status === 'interrupted' || reason?.code.startsWith('routine_paused_') || reason?.code === 'error_tab_closed';
  if (isPageLost && at.driver === 'routine' && !at.commits)
    Object.assign(at, { next: START, attempt: undefined, loadedStart: false });
  else if (isPageLost || (status === 'paused' && at.driver !== 'routine')) at.disturbed = true;
}
