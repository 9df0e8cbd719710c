// A routine's program. docs/routine-format.md describes it for people.
import type { StepForm } from '../actions/action';
import { actionNamed } from '../actions/registry';
import { z } from '../zod';
import { locatorSchema } from './locator';
import { migrateSteps } from './migrations';
import { templateSchema, valueSchema, variableNameSchema, variableSchema } from './variable';

const DEEPEST_BLOCK = 24;

const expectationSchema = z.object({
  changed: z.boolean().optional(),
  /** The field read back as it was typed. */
  keepsText: z.boolean().optional(),
  /** `away`: to another path. `section`: the host and first folder, where they do not depend on a variable. */
  navigates: z.object({ away: z.boolean(), section: z.string().optional() }).optional(),
  opensTab: z.boolean().optional(),
  downloads: z.boolean().optional(),
  /** The message of the confirm or prompt that opened. */
  dialog: templateSchema.optional(),
  /** Success markers: words that appeared and showed that the step worked. Any one of them is enough. */
  signs: z.array(templateSchema).optional(),
  /** What else showed that a write was taken. A step that has it is never done without evidence. */
  proof: z
    .object({
      requests: z.array(z.object({ method: z.string(), folder: z.string(), status: z.number() })),
      /** The form, the row or the control left the page. */
      gone: z.boolean(),
      /** The control is one of many, so it is its row that goes. */
      inRow: z.boolean().optional(),
      /** The labels of the form's fields. */
      fields: z.array(z.string()),
      /** What the page announced, which is therefore no cause for doubt. */
      messages: z.array(templateSchema),
    })
    .optional(),
});
export type Expectation = z.infer<typeof expectationSchema>;

/** A repair gives changed steps new ids, which ends what the user allowed for them. */
const id = z.string().min(1);

const actionStepSchema = z.object({
  id,
  /** `collect` gathers data into a file. For `ask`, the model takes the action. */
  kind: z.enum(['act', 'collect', 'ask']),
  action: z.string(),
  params: z
    .record(
      z.string(),
      z.union([z.string(), z.number(), z.boolean(), z.array(z.string()), z.array(z.record(z.string(), z.string()))]),
    )
    .default({}),
  /** What the action had worked out about the page, such as how the rows of a list are found. Only the action reads it. */
  learnt: z.string().optional(),
  /** The action's text, address or goal. An `ask` step does not use it, but the user may take the step back. */
  text: templateSchema.optional(),
  /** The text that an edit replaces. */
  find: templateSchema.optional(),
  target: locatorSchema.optional(),
  onto: locatorSchema.optional(),
  /** Which of the run's tabs, counted in the order that they joined it. */
  tab: z.number().int().min(0).optional(),
  /** The state that a click leaves a checkbox in. */
  checks: z.boolean().optional(),
  /** The option's label goes on after the text, as in "Norway (+47)". `words`: with any words. */
  loose: z.literal([true, 'words']).optional(),
  /** The text is added on a line of its own, as it was to a field that ended with a line break. */
  onNewLine: z.boolean().optional(),
  /** The model takes all the rest of the task. */
  rest: z.boolean().optional(),
  /** The user has chosen to leave it to the model. */
  chosen: z.boolean().optional(),
  /** Left out when the routine can go on without it. */
  optional: z.boolean().optional(),
  /** Changes something on the site, so it must not happen twice. */
  commits: z.boolean().optional(),
  /** Seconds that the recorded run waited before it. */
  waited: z.number().min(0).max(3600).optional(),
  expects: expectationSchema.default({}),
  /** How else it has been seen to work, in repairs. */
  alsoExpects: z.array(expectationSchema).optional(),
});
export type ActionStep = z.infer<typeof actionStepSchema>;

/** A part of a row or of the page. With none of these, all of it. */
const partSchema = z.object({
  column: z.string().optional(),
  /** For a row without headings: which of how many cells, from 0. */
  cell: z.object({ at: z.number().int().min(0), of: z.number().int() }).optional(),
  after: templateSchema.optional(),
  before: templateSchema.optional(),
  /** The value has a line or cell of its own beside the label. `beforeLine`: the line that came after it. */
  apart: z.object({ beforeLine: z.string() }).optional(),
});
export type Part = z.infer<typeof partSchema>;

const sourceSchema = z.discriminatedUnion('in', [
  z.object({ in: z.literal('control'), target: locatorSchema }),
  z.object({ in: z.literal('field'), name: templateSchema }),
  z.object({ in: z.literal('text'), part: partSchema }),
  z.object({
    in: z.literal('row'),
    list: z.string(),
    /** The row that holds this text (`whole`: as all of a cell), or else the one at `position`, from 1. */
    key: z.object({ text: templateSchema, whole: z.boolean(), column: z.string().optional() }).optional(),
    position: z.number().int().min(1).default(1),
    part: partSchema,
  }),
]);
export type Source = z.infer<typeof sourceSchema>;

/** `numbered`: the control is the next page's number. */
const pagerSchema = z.object({ target: locatorSchema, numbered: z.boolean().optional() });
export type Pager = z.infer<typeof pagerSchema>;

const readSchema = valueSchema.extend({ id, kind: z.literal('read'), from: sourceSchema });
const computeSchema = valueSchema.extend({ id, kind: z.literal('compute'), sql: templateSchema });
const outputSchema = z.object({ id, kind: z.literal('output'), name: variableNameSchema, value: templateSchema });
/** Turns pages until the step after it finds what it works on. */
const seekSchema = z.object({ id, kind: z.literal('seek'), next: pagerSchema });
const ifSchema = z.object({
  id,
  kind: z.literal('if'),
  condition: z.union([z.object({ sql: templateSchema }), z.object({ shows: locatorSchema })]),
});
const eachSchema = z.object({
  id,
  kind: z.literal('each'),
  /** The rows of a list on the page, or of a query over the run's files. */
  rows: z.union([z.object({ list: z.string() }), z.object({ sql: templateSchema })]),
  values: z.array(valueSchema.extend({ part: partSchema })),
  where: templateSchema.optional(),
  next: pagerSchema.optional(),
  /** The task is about the first page, however many more there are. */
  onePage: z.boolean().optional(),
});

export type ReadStep = z.infer<typeof readSchema>;
export type ComputeStep = z.infer<typeof computeSchema>;
export type OutputStep = z.infer<typeof outputSchema>;
export type SeekStep = z.infer<typeof seekSchema>;
export type IfStep = z.infer<typeof ifSchema> & { steps: Step[]; otherwise: Step[] };
export type EachStep = z.infer<typeof eachSchema> & { steps: Step[] };
export type Step = ActionStep | ReadStep | ComputeStep | OutputStep | SeekStep | IfStep | EachStep;

const blockSchemas: z.ZodType<Step[]>[] = [];

/** One schema for each depth, so that no file can nest without end. */
function blockSchema(depth: number): z.ZodType<Step[]> {
  const inner = z.lazy(() => (depth < DEEPEST_BLOCK ? blockSchema(depth + 1) : z.array(z.never('nested too deep'))));
  blockSchemas[depth] ??= z
    .array(
      z.discriminatedUnion('kind', [
        actionStepSchema,
        readSchema,
        computeSchema,
        outputSchema,
        seekSchema,
        ifSchema.extend({ steps: inner, otherwise: inner.default([]) }),
        eachSchema.extend({ steps: inner }),
      ]),
    )
    .max(5000);
  return blockSchemas[depth];
}

/** What a routine does: the part that has versions, and that an export holds. */
export const procedureSchema = z.object({
  goal: templateSchema,
  /** Empty if the first step loads a page by itself. */
  startUrl: z.string(),
  variables: z.array(variableSchema),
  steps: z.preprocess(migrateSteps, blockSchema(0)),
});
export type Procedure = z.infer<typeof procedureSchema>;

export function isActionStep(step: Step | undefined): step is ActionStep {
  return step !== undefined && 'action' in step;
}

/** The kind of step that replays this action. */
export function kindOfAction(action: string): 'act' | 'collect' {
  return actionNamed(action)?.composite ? 'collect' : 'act';
}

/** The parameter that a step's `text` fills. */
export function stepTextOf(action: string): StepForm['text'] {
  return actionNamed(action)?.step?.text;
}

export function newStepId(): string {
  return crypto.randomUUID().slice(0, 8);
}
