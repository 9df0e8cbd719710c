import type { Settings } from '../../src/agent/settings';
import { type Dialect, endpointSchema } from '../../src/llm/endpoint';
import type { ModelProgress } from '../../src/llm/model';
import type { Result } from '../../src/result';
import { answerSchema, type Question } from '../../src/run/events';
import type { RunSummary } from '../../src/run/summary';
import type { RunView } from '../../src/run/view';
import { z } from '../../src/zod';
import type { McpState } from './mcp-feed';
import { type RoutineValues, routineSchemas } from './routine-control';
import { type TeachValues, teachSchemas } from './teach-control';

const run = z.object({ runId: z.string() });
const attachments = z
  .array(z.object({ name: z.string().min(1), type: z.string().default(''), base64: z.base64() }))
  .default([]);
/** Further tabs that the user lets the run see. */
const otherTabIds = z.array(z.number().int()).default([]);
/** What the task box may hold beside its text. */
const extras = { otherTabIds, files: attachments };
const endpoint = z.object({ endpoint: endpointSchema });

/** Extension pages to the worker: the fields of each message, by its `type`. */
export const controlSchemas = {
  ...routineSchemas,
  ...teachSchemas,
  'settings.get': z.object({}),
  'settings.update': z.object({ settings: z.record(z.string(), z.unknown()) }),
  'endpoint.test': endpoint,
  'endpoint.cancelTest': z.object({}),
  'endpoint.models': endpoint,
  'mcp.get': z.object({}),
  'mcp.shareTab': z.object({ tabId: z.number().int() }),
  'run.start': z.object({
    task: z.string().trim().min(1),
    tabId: z.number().int(),
    ...extras,
  }),
  'run.get': run,
  'run.retry': run,
  'run.file': run.extend({ name: z.string() }),
  'run.list': z.object({}),
  'run.stop': run,
  'run.pause': run,
  'run.resume': run.extend({
    /** Used if the run's own page cannot be found or opened again. */
    tabId: z.number().int().optional(),
    /** A note for the next step. */
    text: z.string().trim().optional(),
    ...extras,
  }),
  'run.message': run.extend({
    text: z.string().trim().min(1),
    /** Where a follow-up starts. Without it, where the run ended. */
    tabId: z.number().int().optional(),
    ...extras,
  }),
  'run.answer': run.extend({
    ...answerSchema.shape,
    /** The `key` of the approval that the user saw. If given, an answer to any other is refused. */
    key: z.string().optional(),
    ...extras,
  }),
  'run.delete': run,
  'run.deleteAll': z.object({}),
  'run.spotlight': run.extend({ tabId: z.number().int(), index: z.number().int().nullable() }),
};

export type RunReport = Omit<RunView, 'question'> & {
  /** The notices among the remarks. */
  notes: string[];
  error?: string;
  question?: string;
  /** The question in parts. */
  asked?: Question;
};

interface ControlValues extends RoutineValues, TeachValues {
  'settings.get': Settings;
  'endpoint.test': { dialect: Dialect; ms: number };
  'endpoint.models': string[];
  'mcp.get': McpState;
  'run.start': { runId: string };
  'run.get': RunReport;
  'run.retry': ModelProgress | undefined;
  'run.file': { type: string; base64: string };
  'run.list': RunSummary[];
}

export type ControlType = keyof typeof controlSchemas;
export type ControlInput<Type extends ControlType> = z.input<(typeof controlSchemas)[Type]>;
export type ControlFields<Type extends ControlType> = z.output<(typeof controlSchemas)[Type]>;
export type ControlValue<Type extends ControlType> = Type extends keyof ControlValues ? ControlValues[Type] : undefined;
export type ControlReply<Type extends ControlType> = Result<ControlValue<Type>, string>;

/** The worker's side. A handler throws a `Refusal` for what it cannot do. */
export type ControlHandlers = {
  [Type in ControlType]: (
    fields: ControlFields<Type>,
  ) => Promise<undefined extends ControlValue<Type> ? unknown : ControlValue<Type>>;
};
