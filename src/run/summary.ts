import { noticeSchema } from '../notice';
import { urlAfter } from '../page/effects';
import { DAY_MS } from '../time';
import { z } from '../zod';
import {
  clientMarkSchema,
  isLive,
  questionSchema,
  type RunEvent,
  type RunStatus,
  routineMarkSchema,
  runResultSchema,
  runStatusSchema,
} from './events';

/** A client attends until its run first ends. If the user takes the run further, it is theirs and the model's. */
const clientPhaseSchema = z.enum(['attending', 'ended', 'taken_over']);
type ClientPhase = z.infer<typeof clientPhaseSchema>;

/** What lists and the run manager need of a run without reading its events. */
export const runSummarySchema = z.object({
  runId: z.string(),
  task: z.string(),
  status: runStatusSchema,
  /** Why the run failed, paused or was interrupted. */
  reason: noticeSchema.optional(),
  question: questionSchema.optional(),
  result: runResultSchema.optional(),
  startedAt: z.number(),
  updatedAt: z.number(),
  /** The number of the latest step. */
  step: z.number(),
  tabIds: z.array(z.number()),
  currentTabId: z.number(),
  /** The last page that the run was seen on. */
  url: z.string(),
  routine: routineMarkSchema.optional(),
  client: clientMarkSchema.extend({ phase: clientPhaseSchema }).optional(),
  /** What a routine has given, by name. An output in a loop has a line for each row. */
  outputs: z.record(z.string(), z.string()).optional(),
});
export type RunSummary = z.infer<typeof runSummarySchema>;

export function emptySummary(runId: string): RunSummary {
  return {
    runId,
    task: '',
    status: 'running',
    startedAt: 0,
    updatedAt: 0,
    step: 0,
    tabIds: [],
    currentTabId: -1,
    url: '',
  };
}

/** A run that ended with `done` but no success must not read as done. */
export function shownStatus({ status, result }: RunSummary): RunSummary['status'] | 'incomplete' {
  return status === 'done' && result?.success === false ? 'incomplete' : status;
}

/** Every other stop has a reason. */
export function wasStoppedByUser({ status, reason }: RunSummary): boolean {
  return status === 'stopped' && !reason;
}

export function isDrivenByClient({ client }: RunSummary): boolean {
  return Boolean(client?.drives && client.phase === 'attending');
}

/** The ids of the runs that ended more than `days` ago. */
export function endedBefore(runs: RunSummary[], days: number): string[] {
  const since = Date.now() - days * DAY_MS;
  return runs.filter(({ status, updatedAt }) => !isLive(status) && updatedAt < since).map(({ runId }) => runId);
}

export function summarize(summary: RunSummary, event: RunEvent): RunSummary {
  return { ...summary, ...changesFrom(summary, event), updatedAt: event.at };
}

function changesFrom({ outputs = {}, client }: RunSummary, event: RunEvent): Partial<RunSummary> {
  switch (event.type) {
    case 'started':
      return {
        task: event.task,
        startedAt: event.at,
        ...(event.client && { client: { ...event.client, phase: 'attending' as const } }),
      };
    case 'client_titled':
      return { task: event.task, client: client && { ...client, isUntitled: undefined } };
    case 'routine_started':
      return { routine: event.routine };
    case 'routine_value': {
      const { name, value, isOutput } = event;
      const all = Object.hasOwn(outputs, name) ? `${outputs[name]}\n${value}` : value;
      return isOutput ? { outputs: { ...outputs, [name]: all } } : {};
    }
    case 'routine_moved':
      return event.step < 0 ? { outputs: undefined } : {};
    case 'tabs_changed':
      return { tabIds: event.tabIds, currentTabId: event.currentTabId };
    case 'step_started':
      return { step: event.step, url: event.page.url };
    case 'action_finished':
    case 'subaction_finished': {
      const url = urlAfter(event.effects);
      return url ? { url } : {};
    }
    case 'asked':
      return { status: 'waiting', question: event.question };
    case 'answered':
      return { status: 'running', question: undefined };
    case 'status_changed':
      return {
        status: event.status,
        reason: event.reason,
        result: event.result,
        question: undefined,
        ...(client && { client: { ...client, phase: phaseAfter(client.phase, event.status) } }),
      };
    default:
      return {};
  }
}

function phaseAfter(phase: ClientPhase, status: RunStatus): ClientPhase {
  if (phase === 'attending') return isLive(status) ? phase : 'ended';
  return isLive(status) ? 'taken_over' : phase;
}
