import type { StepForm } from '../actions/action';
import { actionNamed } from '../actions/registry';
import { noticeSchema } from '../notice';
import { z } from '../zod';
import { DATE_FORMATS } from './dates';
import { scheduleSchema } from './schedule';

/** The version of a routine as it is stored, exported and copied into a run. */
export const ROUTINE_FORMAT = 1;

const dateFormat = z.enum(DATE_FORMATS);

const slotSchema = z.object({
  variable: z.string(),
  /** How an address spells the value. */
  as: z.enum(['url', 'slug', 'underscored']).optional(),
  date: dateFormat.optional(),
});
export type Slot = z.infer<typeof slotSchema>;

/** Text with slots. A list and not a marked-up string, so that no text needs escaping. */
const templateSchema = z.array(z.union([z.string(), slotSchema]));
export type Template = z.infer<typeof templateSchema>;

export const variableNameSchema = z
  .string()
  .trim()
  .min(1)
  .max(60)
  .refine((name) => name !== '__proto__');

const variableSchema = z.object({
  name: variableNameSchema,
  /** Its value in the recorded run. */
  example: z.string(),
  /** Makes it a date, spelled like the example. */
  date: dateFormat.optional(),
  /** The words, such as "yesterday", that stand in when no value is given. */
  relative: z.string().optional(),
  /** Typed into a password or card field, and so left out of exports. */
  sensitive: z.boolean().optional(),
});
export type Variable = z.infer<typeof variableSchema>;

export const valuesSchema = z.record(z.string(), z.string());
export type Values = z.infer<typeof valuesSchema>;

/** How a control is found again. Classes and positions are left out, since they change. */
const locatorSchema = z.object({
  kind: z.enum(['text', 'choice', 'toggle', 'press']),
  role: z.string(),
  name: templateSchema,
  /** The name came from an id or a class. */
  unlabelled: z.boolean().default(false),
  site: z.string(),
  frames: z.array(z.string()).default([]),
  row: z.array(z.string()).default([]),
  /** The variables that pick the row. `whole`: the value filled a cell. */
  keys: z.array(z.object({ slot: slotSchema, whole: z.boolean() })).default([]),
  heading: templateSchema.default([]),
  landmark: z.string().default(''),
  inDialog: z.boolean().default(false),
  /** In a form with a password field. */
  inLogin: z.boolean().default(false),
  /** The page had other controls of this name, so the name alone is not enough. */
  hadTwins: z.boolean().default(false),
  /** Kept only for one of several duplicates, as the last thing that may tell it from them. */
  id: z.string().optional(),
  /** A field's `name` attribute or a link's path. It only tells equals apart. */
  hint: z.string().default(''),
});
export type Locator = z.infer<typeof locatorSchema>;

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
});
export type Expectation = z.infer<typeof expectationSchema>;

const stepSchema = z.object({
  /** A repair gives changed steps new ids, which ends what the user allowed for them. */
  id: z.string().min(1),
  action: z.string(),
  params: z
    .record(
      z.string(),
      z.union([z.string(), z.number(), z.boolean(), z.array(z.string()), z.array(z.record(z.string(), z.string()))]),
    )
    .default({}),
  /** What the action had worked out about the page, such as how the rows of a list are found. Only the action reads it. */
  learnt: z.string().optional(),
  /** The action's text, address or goal. */
  text: templateSchema.optional(),
  target: locatorSchema.optional(),
  onto: locatorSchema.optional(),
  /** Which of the run's tabs, counted in the order that they joined it. */
  tab: z.number().int().min(0).optional(),
  /** The state that a click leaves a checkbox in. */
  checks: z.boolean().optional(),
  /** Depends on what the page says, so the model takes this step. */
  judged: z.boolean().optional(),
  /** Left out when the routine can go on without it. */
  optional: z.boolean().optional(),
  /** Changes something on the site, so it must not happen twice. */
  commits: z.boolean().optional(),
  /** Seconds that the recorded run waited before it. */
  waited: z.number().min(0).max(3600).optional(),
  expects: expectationSchema.default({}),
});
export type Step = z.infer<typeof stepSchema>;

/** What a routine does: the part that has versions, and that an export holds. */
export const procedureSchema = z.object({
  goal: templateSchema,
  /** Empty if the first step loads a page by itself. */
  startUrl: z.string(),
  variables: z.array(variableSchema),
  steps: z.array(stepSchema).max(5000),
});
export type Procedure = z.infer<typeof procedureSchema>;

/** A risky step that the user may allow beforehand. `key` is a step's id or, for a saved task, an allowance. */
const permissionSchema = z.object({
  key: z.string(),
  reason: noticeSchema,
  control: z.string(),
  site: z.string(),
  allowed: z.boolean(),
});
export type Permission = z.infer<typeof permissionSchema>;

const versionSchema = z.object({
  number: z.number().int(),
  at: z.number(),
  cause: z.enum(['saved', 'imported', 'edited', 'repaired']),
  procedure: procedureSchema,
});
export type Version = z.infer<typeof versionSchema>;

/** `steps` replays them; `task` gives the goal to the model each time. */
export const modeSchema = z.enum(['steps', 'task']);

export const attachedFileSchema = z.object({ name: z.string().min(1), type: z.string(), base64: z.base64() });

export const routineSchema = z.object({
  format: z.literal(ROUTINE_FORMAT),
  routineId: z.string(),
  name: z.string(),
  mode: modeSchema,
  current: versionSchema,
  /** Oldest first. */
  earlier: z.array(versionSchema),
  /** Rises with every change of `current`, an undo too. A repair is saved only onto the revision that it ran. */
  revision: z.number().int(),
  /** The attached files that its steps upload, read or query. */
  files: z.array(attachedFileSchema),
  permissions: z.array(permissionSchema),
  /** False for an imported routine until the user has seen its sites and steps. */
  reviewed: z.boolean(),
  schedule: scheduleSchema.optional(),
  /** `settled`: its repair and its approvals have been taken over. */
  lastRun: z.object({ runId: z.string(), at: z.number(), settled: z.boolean() }).optional(),
});
export type Routine = z.infer<typeof routineSchema>;

/** The parameter that a step's `text` fills. */
export function stepTextOf(action: string): StepForm['text'] {
  return actionNamed(action)?.step?.text;
}

export function newRoutine(
  fields: Pick<Routine, 'name' | 'mode' | 'files' | 'permissions'>,
  procedure: Procedure,
  cause: 'saved' | 'imported',
): Routine {
  return {
    format: ROUTINE_FORMAT,
    routineId: crypto.randomUUID(),
    ...fields,
    current: { number: 1, at: Date.now(), cause, procedure },
    earlier: [],
    revision: 1,
    reviewed: cause === 'saved',
  };
}

export function newStepId(): string {
  return crypto.randomUUID().slice(0, 8);
}
