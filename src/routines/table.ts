import { type Notice, noticeSchema } from '../notice';
import type { RunEvent } from '../run/events';
import type { RunSummary } from '../run/summary';
import { z } from '../zod';
import { isRepeatable } from './controls';
import { actionSteps } from './program';
import { actionStepAt, positionOf } from './replay/position';
import { columnRulesSchema } from './table-inputs';
import { type Values, valuesSchema } from './variable';

export const TABLE_FORMAT = 1;
export const FAILURES_BEFORE_STOP = 3;

/** `unknown`: the row may or may not have been submitted, so a retry leaves it out. */
const ROW_STATUSES = ['pending', 'running', 'done', 'failed', 'unknown'] as const;
const rowStatusSchema = z.enum(ROW_STATUSES);
export type RowStatus = z.infer<typeof rowStatusSchema>;

export const tableRowSchema = z.object({
  tableId: z.string(),
  /** From 0. */
  row: z.number().int(),
  values: valuesSchema,
  /** The user's own row, under the table's `columns`. */
  cells: z.array(z.string()).optional(),
  outputs: valuesSchema.optional(),
  status: rowStatusSchema,
  /** Stored before the run exists, so that no run is ever without its row. */
  runId: z.string().optional(),
  /** The run is known to have existed. If it is gone now, it may have done anything. */
  started: z.boolean().optional(),
  answer: z.string().optional(),
  reason: noticeSchema.optional(),
});
export type TableRow = z.infer<typeof tableRowSchema>;

export const tableSchema = z.object({
  format: z.literal(TABLE_FORMAT),
  tableId: z.string(),
  routineId: z.string(),
  startedAt: z.number(),
  /** `review`: the first row that changed something is done, and the user has yet to say how the rest go. */
  status: z.enum(['running', 'review', 'paused', 'finished']),
  reason: noticeSchema.optional(),
  /** The routine's variables when the table began, in their order. */
  variables: z.array(z.string()),
  /** Their ids, which outlast a renaming. Without them, their positions. */
  inputIds: z.array(z.string()).optional(),
  rules: columnRulesSchema.optional(),
  /** All the user's columns, also those that no input uses. */
  columns: z.array(z.string()).optional(),
  /** The names of the routine's outputs when the table began. */
  outputs: z.array(z.string()).optional(),
  counts: z.record(rowStatusSchema, z.number()),
  failuresInRow: z.number(),
  tabId: z.number().optional(),
  reviewed: z.boolean(),
  /** What the user has approved in its rows, and whether that holds for the rest. */
  approved: z.array(z.object({ key: z.string(), code: z.string(), forRest: z.boolean() })),
});
export type Table = z.infer<typeof tableSchema>;

export interface RowOutcome {
  status: Exclude<RowStatus, 'running'>;
  answer?: string;
  outputs?: Values;
  reason?: Notice;
}

/** How many of a run's actions have, or may have, changed something on the site. */
export function commitsIn(events: RunEvent[]): number {
  return (
    positionOf(events)?.commits ??
    events.filter(
      (event) => event.type === 'action_finished' && ['ok', 'unknown'].includes(event.outcome) && !isRepeatable(event),
    ).length
  );
}

/** The answer of a look-up that needed no model only repeats its outputs. */
function onlyLookedUp(events: RunEvent[]): boolean {
  const steps = actionSteps(positionOf(events)?.plan.procedure.steps ?? []);
  return !steps.some(({ commits }) => commits) && !events.some(({ type }) => type === 'routine_handed_over');
}

/** A row has failed only if nothing of it can have reached the site. */
export function rowOutcome({ status, result, reason, outputs }: RunSummary, events: RunEvent[]): RowOutcome {
  if (status === 'done' && result?.success)
    return { status: 'done', outputs, answer: outputs && onlyLookedUp(events) ? undefined : result.text };
  const commits = commitsIn(events);
  const at = positionOf(events);
  const refused = at && reason?.code === 'routine_error_refused' && actionStepAt(at, at.next)?.commits ? 1 : 0;
  if (commits > refused) return { status: 'unknown', answer: result?.text, reason };
  // Nothing was wrong with a row that a restart or the user cut short.
  const wasCutShort =
    status === 'interrupted' || (status === 'stopped' && !reason) || reason?.code === 'error_tab_closed';
  return wasCutShort ? { status: 'pending' } : { status: 'failed', answer: result?.text, reason };
}
