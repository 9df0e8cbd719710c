import { actionCallSchema, sourceSchema, type TargetedCall, targetedCallSchema } from '../actions/action';
import { noticeSchema } from '../notice';
import { effectsSchema } from '../page/effects';
import { approvalSchema } from '../policy/approval-card';
import { type Failure, type FailureCode, RULES } from '../result';
import { usageSchema } from '../usage';
import { z } from '../zod';

export const runStatusSchema = z.enum(['running', 'waiting', 'paused', 'interrupted', 'done', 'failed', 'stopped']);
export type RunStatus = z.infer<typeof runStatusSchema>;

/** A run with one of these holds its tabs. */
export const LIVE_STATUSES: readonly RunStatus[] = ['running', 'waiting', 'paused'];

export function isLive(status: RunStatus): boolean {
  return LIVE_STATUSES.includes(status);
}

export const runResultSchema = z.object({ text: z.string(), success: z.boolean() });
export type RunResult = z.infer<typeof runResultSchema>;

const thoughtsSchema = z.object({ evaluation: z.string(), memory: z.string(), nextGoal: z.string() });
export type Thoughts = z.infer<typeof thoughtsSchema>;
export const NO_THOUGHTS: Thoughts = { evaluation: '', memory: '', nextGoal: '' };

const timingSchema = z.object({ modelMs: z.number(), pageMs: z.number(), ownMs: z.number() });
export type Timing = z.infer<typeof timingSchema>;

const fileInfoSchema = z.object({
  name: z.string(),
  size: z.number(),
  origin: z.enum(['attached', 'saved', 'downloaded']),
  /** The hosts that its content came from. What the model wrote itself has none. */
  sources: z.array(z.string()).optional(),
});
export type FileInfo = z.infer<typeof fileInfoSchema>;

/** `unknown`: the run was cut off while acting, so the action may or may not have happened. */
const outcomeSchema = z.enum(['ok', 'failed', 'denied', 'unknown']);
export type Outcome = z.infer<typeof outcomeSchema>;

const dropCauseSchema = z.enum(['note', 'limit', 'failure', 'outdated', 'interrupted', 'done']);
export type DropCause = z.infer<typeof dropCauseSchema>;

/** Marks the run of a routine. */
export const routineMarkSchema = z.object({
  routineId: z.string(),
  scheduled: z.boolean().optional(),
  /** The run stops before its first write. */
  dry: z.boolean().optional(),
  /** The run does one row of a table, and stays out of the history. */
  table: z.object({ tableId: z.string(), row: z.number() }).optional(),
});
export type RoutineMark = z.infer<typeof routineMarkSchema>;

/** Marks a run that an MCP client began. Its task is the client's words, and not the user's. */
export const clientMarkSchema = z.object({
  name: z.string(),
  /** The client chooses the actions, as against handing over a task or a routine. */
  drives: z.boolean().optional(),
  /** The client has not said what the task is, so the run has a stand-in for one. */
  isUntitled: z.boolean().optional(),
  /** Where a task that was handed over starts. */
  startUrl: z.string().optional(),
});
export type ClientMark = z.infer<typeof clientMarkSchema>;

/** Marks a decision that a routine made, and not the model. */
const replayedSchema = z.object({
  /** The routine's step, if the decision carries one out. */
  step: z.number().optional(),
  /** The reasons to ask that the user has waived for this step. */
  allowed: z.array(z.string()).optional(),
  /** What the recorded action had worked out about the page. */
  learnt: z.string().optional(),
  /** What the page showed already, so that it is not taken for the step's effect. `sign`: a success marker. */
  before: z
    .object({ sign: z.boolean(), complaints: z.array(z.string()), hashes: z.array(z.string()).optional() })
    .optional(),
  /** An option must be named in full, or but for an addition such as "(+47)". */
  option: z.enum(['exact', 'loose']).optional(),
  /** The decision turns from the page with this hash to the next one or, if that is empty, loads the list again. */
  turnsFrom: z.string().optional(),
});

export const questionSchema = z.discriminatedUnion('kind', [
  approvalSchema,
  z.object({ kind: z.literal('ask'), text: z.string() }),
  z.object({ kind: z.literal('token_cap'), spent: z.number() }),
]);
export type Question = z.infer<typeof questionSchema>;

export const answerSchema = z.object({
  approved: z.boolean().optional(),
  text: z.string().optional(),
  /** Allow the same control, or the same kinds of request, for the rest of the run. */
  always: z.boolean().optional(),
  /** Allow these kinds of request on their site from now on. */
  site: z.boolean().optional(),
});
export type Answer = z.infer<typeof answerSchema>;

const failureCodeSchema = z.custom<FailureCode>((code) => typeof code === 'string');

function event<const Type extends string, Shape extends z.ZodRawShape>(
  type: Type,
  shape: Shape,
): z.ZodObject<{ type: z.ZodLiteral<Type> } & Shape> {
  return z.object({ type: z.literal(type), ...shape });
}

const startedShape = {
  ...targetedCallSchema.shape,
  /** The user has approved its stopped request, which may go out without any input to the page. */
  approvedRequest: z.boolean().optional(),
};

const finishedShape = {
  ...targetedCallSchema.shape,
  outcome: outcomeSchema,
  /** Why the outcome is not `ok`. */
  code: failureCodeSchema.optional(),
  rule: z.enum(RULES).optional(),
  /** What the model is told. */
  message: z.string(),
  effects: effectsSchema.optional(),
  sources: z.array(sourceSchema).optional(),
  /** The message outlasts compaction. */
  keep: z.boolean().optional(),
  partial: z.boolean().optional(),
  learnt: z.string().optional(),
};

/** A stored format. Add types and optional fields freely; anything else needs a migration of the database. */
export const eventBodySchema = z.discriminatedUnion('type', [
  event('started', {
    task: z.string(),
    /** As the model reads it, with the weekday and time zone. */
    date: z.string(),
    /** Whether the run's schema offers the screenshot actions. */
    vision: z.boolean(),
    /** What the user allowed before the run began. */
    allowances: z.array(z.string()).optional(),
    client: clientMarkSchema.optional(),
    /** Where the client's earlier runs typed a secret. */
    secretPages: z.array(z.object({ url: z.string(), documentKey: z.string().optional() })).optional(),
  }),
  event('client_titled', { task: z.string() }),
  /** The client has had a reply with all that has happened so far. `page`: and with the page state. */
  event('client_told', { page: z.boolean() }),
  event('user_message', { text: z.string() }),
  event('tabs_changed', { tabIds: z.array(z.number()), currentTabId: z.number() }),
  /** The user started the run, or added a tab to it, on these hosts. */
  event('sites_chosen', { hosts: z.array(z.string()) }),
  event('file_added', { file: fileInfoSchema }),
  event('step_started', {
    step: z.number(),
    page: z.object({ id: z.number(), url: z.string(), title: z.string() }),
    /** Equal for pages that read the same. */
    fingerprint: z.string(),
    /** Why the page has no map. */
    unreadable: failureCodeSchema.optional(),
    documentKey: z.string().optional(),
    frameOrigins: z.array(z.string()).optional(),
    nextIndex: z.number(),
  }),
  /** The request and response are stored apart, under this event's `seq`. */
  event('model_called', {
    purpose: z.enum(['step', 'extraction', 'routine']),
    usage: usageSchema.optional(),
    cost: z.number().optional(),
  }),
  event('decided', {
    thoughts: thoughtsSchema,
    actions: z.array(actionCallSchema),
    replayed: replayedSchema.optional(),
  }),
  event('reply_rejected', { problem: z.string(), code: failureCodeSchema.optional() }),
  /** Stored before the action runs, so that a cut-off action is known to be one. */
  event('action_started', startedShape),
  event('action_finished', finishedShape),
  /** The same for the actions that a composite one is made of. No driver is told of them. */
  event('subaction_started', startedShape),
  event('subaction_finished', finishedShape),
  /** The question that follows is about this call, and not about the composite action. */
  event('subaction_held', { call: actionCallSchema }),
  event('action_progressed', { progress: noticeSchema }),
  /** Why the rest of the step's actions did not run: `dropped` as the model is told, and `cause` as a type. */
  event('step_finished', {
    timing: timingSchema.optional(),
    dropped: z.string().optional(),
    cause: dropCauseSchema.optional(),
  }),
  event('model_told', { text: z.string() }),
  event('user_told', { notice: noticeSchema }),
  /** Steps before `beforeStep` leave the prompt, except for what is kept. */
  event('history_compacted', { beforeStep: z.number() }),
  /** `plan` is a copy of the routine's steps and this run's values; a saved task has none. */
  event('routine_started', { routine: routineMarkSchema, plan: z.unknown().optional() }),
  /** The replay goes on at this step. `row`: it is the first of a loop's block, for the loop's row of this number.
   * `isOtherWay`: the step before it went as it did in a repair. */
  event('routine_moved', { step: z.number(), row: z.number().optional(), isOtherWay: z.boolean().optional() }),
  /** A step has read or worked out a value, or has given it as an output. */
  event('routine_value', { name: z.string(), value: z.string(), isOutput: z.boolean().optional() }),
  /** The matching rows of one page of a loop's list, each as its values in order. `size` counts all the page's rows. */
  event('routine_rows', {
    page: z.string(),
    url: z.string(),
    size: z.number(),
    rows: z.array(z.array(z.string())),
    isLast: z.boolean(),
  }),
  /** What a dry run would have entered. */
  event('routine_previewed', { field: z.string(), old: z.string(), entered: z.string() }),
  /** The model takes one step that needs judgement, or the rest of the run. A repair keeps the first `kept` steps. */
  event('routine_handed_over', { purpose: z.enum(['judgement', 'repair', 'rest']), kept: z.number() }),
  /** Makes the run `waiting`. */
  event('asked', { question: questionSchema }),
  /** Makes the run `running` again. */
  event('answered', { answer: answerSchema }),
  event('status_changed', {
    status: runStatusSchema.exclude(['waiting']),
    reason: noticeSchema.optional(),
    result: runResultSchema.optional(),
  }),
]);
export type EventBody = z.infer<typeof eventBodySchema>;

export const runEventSchema = z.intersection(eventBodySchema, z.object({ seq: z.number(), at: z.number() }));
export type RunEvent = z.infer<typeof runEventSchema>;
export type EventOf<Type extends RunEvent['type']> = Extract<RunEvent, { type: Type }>;

/** Whether a driver asked for the action, or a composite action did. */
export type Level = 'action' | 'subaction';

const OUTCOMES: Partial<Record<FailureCode, Outcome>> = { denied: 'denied', unconfirmed: 'unknown' };

export function failedAction(
  { call, target, onto }: TargetedCall,
  why: Failure,
  level: Level = 'action',
): Extract<EventBody, { type: `${Level}_finished` }> {
  return { type: `${level}_finished`, call, target, onto, outcome: OUTCOMES[why.code] ?? 'failed', ...why };
}
