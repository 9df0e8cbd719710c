import { isCallOf } from '../../actions/action';
import { askUser } from '../../actions/ask-user';
import { clickElement } from '../../actions/click-element';
import { handleDialog } from '../../actions/handle-dialog';
import { wait } from '../../actions/wait';
import { isFailure } from '../../page/effects';
import type { ElementInfo } from '../../page/element-info';
import { kindOf } from '../../page/element-kind';
import type { EventOf, RunEvent } from '../../run/events';
import { type Projection, project } from '../../run/log';
import type { RunState } from '../../run/state';
import { z } from '../../zod';
import { isRepeatable } from '../controls';
import { formatDate, ISO } from '../dates';
import { writesIn } from '../evidence';
import { exampleValues } from '../inputs';
import { type ActionStep, isActionStep, procedureSchema } from '../procedure';
import { type PlacedStep, placeSteps } from '../program';
import { entersValue } from '../record/taken-actions';
import { formatSchema } from '../routine';
import { outline, slotsOf } from '../template';
import { TODAY, type Values, valuesSchema } from '../variable';

/** All that a replay needs, copied into its run: editing or deleting the routine does not disturb it. */
const planSchema = z.object({
  format: formatSchema,
  name: z.string(),
  revision: z.number(),
  procedure: procedureSchema,
  values: valuesSchema,
  /** The reasons to ask that the user has waived, each for one step. */
  allowed: z.array(z.object({ key: z.string(), code: z.string() })),
  /** A row of a table starts on a fresh page. After a row has worked, what the site refuses is the row's fault. */
  row: z.object({ proven: z.boolean() }).optional(),
  /** The inputs whose cells were empty, and whose fields stay as the site has them. */
  keptInputs: z.array(z.string()).optional(),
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
  /** `hashes`: of the page's lines, before a write. */
  before: { sign: boolean; complaints: string[]; hashes?: string[] };
  /** For the answer to a dialog, the control that opened it. */
  opener?: ElementInfo;
  result?: EventOf<'action_finished'>;
}

/** A loop notes all its rows before it acts on one, since acting may move, rename or remove them. */
export interface Loop {
  pages: EventOf<'routine_rows'>[];
  /** How many rows have been begun. */
  begun: number;
  /** The values that were there before it. */
  known: string[];
}

/** How far the current step has come through the pages of a list. */
interface Paging {
  /** The pages that it has turned from. */
  left: string[];
  /** How often it has loaded the list again. */
  loads: number;
  latest?: EventOf<'action_finished'>;
}

/** Where a replay stands. It follows from the run's events alone, so a new worker goes on where the last one died. */
export interface Position {
  plan: Plan;
  dry: boolean;
  steps: PlacedStep[];
  next: number;
  /** The inputs, and what the steps have read and worked out. */
  values: Values;
  /** The same, as they were in the recorded run. */
  examples: Values;
  /** The loops that the next step is in, by their heads. */
  loops: Record<number, Loop>;
  paging: Paging;
  previews: EventOf<'routine_previewed'>[];
  pending?: PendingStep;
  /** The latest step that opened a native dialog. It saw the page that the dialog hides. */
  opened?: PendingStep;
  /** How often the action of a step has failed, by step. */
  failures: Record<number, number>;
  /** The index of the control that was pressed last. */
  pressed?: number;
  /** Absent if the model made the latest decision. */
  replayed?: EventOf<'decided'>['replayed'];
  /** The latest decision was to wait, and the run has not been paused since. */
  justWaited?: boolean;
  loadedStart: boolean;
  /** The step before this one went as it did in a repair. */
  isOtherWay?: boolean;
  /** Whether the page holds entries that no write has sent yet, or has lost them. */
  entries?: 'unsent' | 'lost';
  /** How many more notices the replay may close. */
  noticesLeft: number;
  /** Actions that have, or may have, changed something on the site. */
  commits: number;
  driver: 'routine' | EventOf<'routine_handed_over'>['purpose'];
  /** The user has spoken, so the routine's steps may not be what they want any more. */
  steered: boolean;
  repair?: { seq: number; kept: number };
  /** Something other than the model changed the run's course, so no repair is learned from it. */
  disturbed: boolean;
}

/** Undefined for a run that replays nothing. */
export const replayPosition: Projection<Position | undefined> = {
  initial: undefined,
  apply(before, event, run) {
    if (event.type === 'routine_started' && event.plan) return startOf(planSchema.parse(event.plan), event);
    if (!before) return undefined;
    const at = { ...before };
    apply(at, event, run);
    return at;
  },
};

export function positionOf(events: RunEvent[]): Position | undefined {
  return project(replayPosition, events);
}

export function actionStepAt({ steps }: Position, index: number): ActionStep | undefined {
  const step = steps[index]?.step;
  return isActionStep(step) ? step : undefined;
}

/** The step after this one and all inside it. */
export function after({ steps }: Position, index: number): number {
  return steps[index]?.next ?? index + 1;
}

export function rowsOf({ pages }: Loop): { cells: string[]; url: string }[] {
  return pages.flatMap(({ rows, url }) => rows.map((cells) => ({ cells, url })));
}

function startOf(plan: Plan, { at, routine }: EventOf<'routine_started'>): Position {
  return {
    plan,
    dry: routine.dry === true,
    steps: placeSteps(plan.procedure.steps),
    next: START,
    values: { [TODAY]: formatDate(new Date(at), ISO), ...plan.values },
    examples: exampleValues(plan.procedure),
    loops: {},
    paging: { left: [], loads: 0 },
    previews: [],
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
  if (event.effects?.dialog) at.opened = at.pending;
  if (event.outcome === 'failed') at.failures = { ...at.failures, [step]: (at.failures[step] ?? 0) + 1 };
  if (!mayHaveHappened(event)) return;
  if (step === START) at.loadedStart = true;
  const hasWritten = !isRepeatable(event) && writesIn(event.effects).some((request) => !isFailure(request));
  if (actionStepAt(at, step)?.commits ?? hasWritten) at.commits++;
  const taken = actionStepAt(at, step);
  if (taken?.commits || step === START) at.entries = undefined;
  else if (entersValue(event.call.name) || taken?.checks !== undefined) at.entries = 'unsent';
  at.pressed = isCallOf(clickElement, event.call) && event.outcome === 'ok' ? event.target?.index : undefined;
}

/** The replay's waits, turns of pages and closings of notices are no steps of the routine. */
function afterExtraAction(at: Position, event: EventOf<'action_finished'>): void {
  const { call, outcome } = event;
  const { turnsFrom } = at.replayed ?? {};
  if (isCallOf(handleDialog, call)) {
    // The step that the page held up has its effect now.
    const result = at.pending?.result && { ...at.pending.result, outcome, effects: event.effects };
    at.pending &&= { ...at.pending, result };
    if (outcome === 'denied') at.paging = { ...at.paging, latest: event };
    return;
  }
  if (turnsFrom === undefined) {
    if (isCallOf(clickElement, call)) at.noticesLeft = outcome === 'denied' ? 0 : at.noticesLeft - 1;
    return;
  }
  // A turn that was cut off may not have happened, and the same page would then pass for the list's end.
  if (outcome === 'unknown' || event.code === 'interrupted') return;
  const { left, loads } = at.paging;
  at.paging = turnsFrom
    ? { left: [...left, turnsFrom], loads, latest: event }
    : { left: [], loads: loads + 1, latest: event };
}

/** On its way to the step, the model may close a notice or open a menu. */
function isTakenBy(
  { action, target: wanted }: ActionStep,
  { call, target, outcome, partial }: EventOf<'action_finished'>,
): boolean {
  if (action !== call.name || outcome !== 'ok' || partial) return false;
  if (!wanted || !target) return true;
  const isOtherButton =
    wanted.hadTwins && wanted.role === 'button' && outline(wanted.name) !== target.name && !slotsOf(wanted.name).length;
  return kindOf(target) === wanted.kind && (wanted.inDialog || !target.context.dialog) && !isOtherButton;
}

function afterOtherAction(at: Position, event: EventOf<'action_finished'>, run: RunState): void {
  if (mayHaveHappened(event) && !isRepeatable(event)) at.commits++;
  if (isCallOf(askUser, event.call)) at.disturbed = true;
  const asked = at.driver === 'judgement' ? actionStepAt(at, at.next) : undefined;
  if (!asked || !isTakenBy(asked, event)) return;
  const before = { sign: false, complaints: [] };
  at.driver = 'routine';
  at.pending = { step: at.next, url: run.summary.url, fingerprint: run.pageFingerprint, before, result: event };
}

function moveTo(
  at: Position,
  { step, row, isOtherWay }: Pick<EventOf<'routine_moved'>, 'step' | 'row' | 'isOtherWay'>,
): void {
  const isIn = ([head]: [string, Loop]): boolean => Number(head) <= step && step < (at.steps[Number(head)]?.end ?? 0);
  // The tries of a step count anew for each row.
  const failures = row === undefined ? at.failures : {};
  const loops = Object.fromEntries(Object.entries(at.loops).filter(isIn));
  Object.assign(at, { next: step, pending: undefined, paging: { left: [], loads: 0 }, failures, loops, isOtherWay });
  const [head, loop] = [at.steps[step - 1]?.step, loops[step - 1]];
  if (row === undefined || head?.kind !== 'each' || !loop) return;
  const cells = rowsOf(loop)[row]?.cells ?? [];
  at.values = {
    // What the block gave for the row before must not pass for this one's.
    ...Object.fromEntries(Object.entries(at.values).filter(([name]) => loop.known.includes(name))),
    ...Object.fromEntries(head.values.map(({ name }, column) => [name, cells[column] ?? ''])),
  };
  loops[step - 1] = { ...loop, begun: row + 1 };
}

function apply(at: Position, event: RunEvent, run: RunState): void {
  switch (event.type) {
    case 'decided': {
      at.replayed = event.replayed;
      at.justWaited = isCallOf(wait, event.actions.at(-1));
      const { step, before = { sign: false, complaints: [] } } = event.replayed ?? {};
      if (step !== undefined) at.pending = { step, before, url: run.summary.url, fingerprint: run.pageFingerprint };
      if (at.pending && at.opened && at.opened.step + 1 === step && isCallOf(handleDialog, event.actions[0]))
        at.pending = { ...at.pending, before: at.opened.before, opener: at.opened.result?.target };
      if (step === START) Object.assign(at, { next: START, loops: {}, previews: [] });
      break;
    }
    case 'action_finished':
      if (!at.replayed) afterOtherAction(at, event, run);
      else if (at.replayed.step === undefined) afterExtraAction(at, event);
      else afterOwnAction(at, event);
      break;
    case 'routine_moved':
      moveTo(at, event);
      break;
    case 'routine_value':
      if (!event.isOutput) at.values = { ...at.values, [event.name]: event.value };
      break;
    case 'routine_rows': {
      const pages = at.loops[at.next]?.pages.filter(({ page }) => page !== event.page) ?? [];
      at.loops = { ...at.loops, [at.next]: { pages: [...pages, event], begun: 0, known: Object.keys(at.values) } };
      if (event.isLast) at.paging = { left: [], loads: 0 };
      break;
    }
    case 'routine_previewed':
      at.previews = [...at.previews, event];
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
  if (at.paging.latest && at.paging.latest.outcome !== 'ok')
    at.paging = { left: at.paging.left.slice(0, -1), loads: 0 };
  // After a login or a restart the page has lost what was entered.
  const isPageLost =
    status === 'interrupted' || reason?.code.startsWith('routine_paused_') || reason?.code === 'error_tab_closed';
  if (isPageLost && at.driver === 'routine' && !at.commits) {
    moveTo(at, { step: START });
    at.loadedStart = false;
    at.entries = undefined;
  } else if (isPageLost || (status === 'paused' && at.driver !== 'routine')) at.disturbed = true;
  if (isPageLost && at.entries) at.entries = 'lost';
}
